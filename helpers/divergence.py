"""Tell a training run that diverged from one that is only slow."""

import numpy as np

from helpers.costs import cost
from helpers.inputs import Array


def refuse_divergence(costs: Array, promises: Array, Y: Array, rate: float) -> None:
    """`promises` holds the fall in E that the gradient predicted for each step."""
    # Sigmoid outputs keep E finite however wild the steps are, so a finite E proves nothing. Too
    # large a rate shows as a step that broke its promise, or that left the units saturated and
    # the cost stuck, in a run that ends no better than always giving the average target.
    if np.isfinite(costs[-1]):
        falls, sizeable = -np.diff(costs), promises > 1e-9 * costs[0]
        kept = falls[sizeable] / promises[sizeable]
        average = cost(np.broadcast_to(Y.mean(axis=1, keepdims=True), Y.shape), Y) or costs[0]
        wild = np.any(kept < 0.01) and costs[-1] > min(costs[0], 0.999 * average)
        stuck = (
            np.any(kept < 0.1) and promises[-1] < 2e-4 * costs[-1] and costs[-1] > 1.01 * average
        )
        if not (wild or stuck):
            return
    # No step can lower E by more than E, so a first step that promises just that is long enough.
    modest = min([rate / 10, *(rate * costs[0] / promises[:1])])
    raise ValueError(
        f"Training diverged: steps at rate {rate:g} overshoot, and the network learns nothing.\n"
        f"Try a smaller rate, such as {float(f'{modest:.1g}'):g}, and check that the features "
        "are about 1 in size."
    )
