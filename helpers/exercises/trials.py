"""Inputs chosen so that no mistake can hide, with one decimal so that they can be tried by hand."""

from itertools import pairwise
from typing import Any

import numpy as np

from helpers.inputs import Array

Layers = list[tuple[Array, Array]]


def values(seed: int, *shape: int) -> Array:
    """Entries of both signs that differ from each other, and are never 0 or 1."""
    pool = np.setdiff1d(np.arange(-19, 20), [-10, 0, 10]) / 10
    size = int(np.prod(shape))
    return np.random.default_rng([seed, *shape]).choice(pool, shape, replace=size > len(pool))


def whole(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """The same trial with its arrays as integers."""
    return tuple(
        np.rint(1.5 * a).astype(int) if isinstance(a, np.ndarray) else a for a in arguments
    )


def layer_trial(units: int, fed: int, m: int) -> tuple[Array, Array, Array]:
    return values(1, units, fed), values(2 + fed, units, 1), values(9 + units, fed, m)


def network_trial(sizes: list[int], m: int) -> tuple[Layers, Array]:
    shapes = enumerate(pairwise(sizes))
    layers = [(values(l, units, fed), values(10 + l, units, 1)) for l, (fed, units) in shapes]
    return layers, values(20, sizes[0], m)


# Square shapes let a transposed or flat array run and show its values; the others make it raise.
LAYER_TRIALS = [
    *(layer_trial(*shape) for shape in [(2, 2, 2), (2, 3, 1), (1, 2, 3), (3, 3, 3), (3, 2, 4)]),
    *(layer_trial(*shape) for shape in [(3, 2, 3), (3, 3, 1), (4, 4, 5)]),
    whole(layer_trial(2, 3, 4)),
    layer_trial(4, 3, 5),
]
NETWORK_TRIALS = [
    network_trial([2, 2, 2], 2),
    network_trial([2, 3, 1], 1),
    network_trial([3, 2], 4),
    network_trial([2, 3, 1], 4),
    network_trial([3, 4, 2], 1),
    network_trial([3, 3, 3, 3], 3),
    network_trial([2, 2, 2, 2, 2], 5),
    whole(network_trial([2, 3, 2], 3)),
    network_trial([3, 5, 4, 2], 6),
]
