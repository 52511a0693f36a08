"""The gradient of the cost by backpropagation, and gradient descent."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from helpers import inputs
from helpers.activations import DERIVATIVES, derivative
from helpers.divergence import refuse_divergence
from helpers.inputs import Array
from helpers.network import Layer, Network, copy_of, layer_sizes, through

Watcher = Callable[[int, int, Network], None]


def backpropagate(network: Network, X: Array, Y: Array) -> tuple[float, list[tuple[Array, Array]]]:
    """E, and each layer's (dW, db). `gradient` and `train` check the shapes before they call."""
    m = X.shape[1]
    A = [X]
    for layer in network:
        A.append(through(layer, A[-1]))
    dA = (A[-1] - Y) / m
    E = float(np.vdot(dA, dA)) * m / 2
    slopes: list[tuple[Array, Array]] = []
    for l in range(len(network), 0, -1):
        layer = network[l - 1]
        dZ = dA
        dZ *= DERIVATIVES[layer.activation](A[l])  # in place: dA is not needed again
        dW = (A[l - 1] @ dZ.T).T  # dZ A^T, in the order that is quicker for wide layers
        slopes.insert(0, (dW, dZ.sum(axis=1, keepdims=True)))
        if l > 1:
            dA = layer.W.T @ dZ
    return E, slopes


@inputs.refuses_overflow
def gradient(network: Network, X: ArrayLike, Y: ArrayLike) -> Array:
    """The slope of E along each parameter, as a flat vector in the order of `to_vector`."""
    _, slopes = backpropagate(network, *_training_set(network, X, Y))
    return np.concatenate([part.ravel() for pair in slopes for part in pair])


def train(
    network: Network,
    X: ArrayLike,
    Y: ArrayLike,
    rate: float = 1.0,
    steps: int = 1000,
    watch: Watcher | None = None,
) -> tuple[list[Layer], Array]:
    """A trained copy of the network, and its cost after 0, 1, ..., `steps` steps.

    `watch(step, steps, network)` is called at each of those moments.
    """
    X, Y = _training_set(network, X, Y)
    rate, steps = inputs.rate(rate), inputs.count(steps, "steps", least=0)
    network = copy_of(network)
    costs, promises = [], []
    with np.errstate(all="ignore"):  # divergence gets its own message below
        for step in range(steps + 1):
            E, slopes = backpropagate(network, X, Y)
            costs.append(E)
            if not np.isfinite(E):
                break
            if watch:
                watch(step, steps, network)
            if step < steps:
                promises.append(rate * sum(np.vdot(d, d) for pair in slopes for d in pair))
                for layer, (dW, db) in zip(network, slopes):
                    layer.W[:] -= rate * dW
                    layer.b[:] -= rate * db
    refuse_divergence(np.array(costs), np.array(promises), Y, rate)
    return network, np.array(costs)


def _training_set(network: Network, X: ArrayLike, Y: ArrayLike) -> tuple[Array, Array]:
    n = layer_sizes(network)
    for layer in network:
        derivative(layer.activation, 0)  # refuses an activation whose derivative is not known
    X = inputs.examples(X, n[0])
    return X, inputs.outputs_and_targets(np.zeros((n[-1], X.shape[1])), Y)[1]
