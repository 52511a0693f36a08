"""Layers, networks and the forward pass. Examples are columns."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers import inputs
from helpers.activations import IN_PLACE, Activation, identity, sigmoid
from helpers.inputs import Array


class Layer:
    """W is (units, inputs) and b is (units, 1). The layer keeps its own copies of both."""

    def __init__(self, W: ArrayLike, b: ArrayLike, activation: Activation = sigmoid) -> None:
        self.W, self.b = inputs.weights_and_bias(W, b)
        self.activation = inputs.activation(activation)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in vars(self):  # a replacement gets the same checks, or it could broadcast
            value = getattr(Layer(**vars(self) | {name: value}), name)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        name = getattr(self.activation, "__name__", "custom")
        return f"Layer(W: {self.W.shape}, b: {self.b.shape}, {name})"


Network = Sequence[Layer]


def through(layer: Layer, A: Array) -> Array:
    """g(W A + b), worked out in a single array. The callers have checked the shape of A."""
    Z = layer.W @ A
    Z += layer.b
    return IN_PLACE.get(layer.activation, layer.activation)(Z)


@inputs.refuses_overflow
def forward_loop(network: Network, X: ArrayLike) -> Array:
    """A^[L], one example at a time: (n^[0], m) -> (n^[L], m)."""
    X = inputs.examples(X, inputs.chain(network, Layer))
    m = X.shape[1]
    A = np.empty((len(network[-1].b), m))
    for i in range(m):
        a = X[:, [i]]
        for layer in network:
            a = through(layer, a)
        A[:, [i]] = a
    return A


@inputs.refuses_overflow
def forward(network: Network, X: ArrayLike) -> Array:
    """A^[L], all examples at once: (n^[0], m) -> (n^[L], m)."""
    A = inputs.examples(X, inputs.chain(network, Layer))
    for layer in network:
        A = through(layer, A)
    return A


def forward_steps(network: Network, X: ArrayLike) -> tuple[dict[int, Array], dict[int, Array]]:
    """Every layer's Z and A, numbered as in the formulas: Z[1] is Z^[1], and A[0] is X."""
    Z, A = {}, {0: inputs.examples(X, inputs.chain(network, Layer)).copy()}
    for l, layer in enumerate(network, start=1):
        Z[l] = forward([Layer(layer.W, layer.b, identity)], A[l - 1])
        A[l] = layer.activation(Z[l])
    return Z, A


def layer_sizes(network: Network) -> list[int]:
    """[n^[0], n^[1], ..., n^[L]]."""
    return [inputs.chain(network, Layer), *(layer.W.shape[0] for layer in network)]


def copy_of(network: Network) -> list[Layer]:
    return [Layer(layer.W, layer.b, layer.activation) for layer in network]


def random_network(
    sizes: Sequence[int],
    seed: int | None = 0,
    activations: Activation | Sequence[Activation] = sigmoid,
) -> list[Layer]:
    """An untrained network. `activations` is one for all layers, or a list with one for each."""
    n = inputs.sizes(sizes)
    rng = np.random.default_rng(seed)
    # Dividing by the root of the number of inputs keeps z near 1 in size, however wide the layer.
    return [
        Layer(rng.normal(size=(units, fed)) / np.sqrt(fed), rng.normal(0, 0.1, (units, 1)), g)
        for (fed, units), g in zip(pairwise(n), inputs.one_per_layer(activations, len(n) - 1))
    ]


def parameter_count(sizes: Sequence[int]) -> int:
    """p, the sum over the layers of (n^[l-1] + 1) n^[l]."""
    return sum((fed + 1) * units for fed, units in pairwise(inputs.sizes(sizes)))


def to_vector(network: Network) -> Array:
    """The parameters as one flat vector in R^p: W^[1] row by row, b^[1], W^[2], and so on."""
    inputs.chain(network, Layer)
    return np.concatenate([part.ravel() for layer in network for part in (layer.W, layer.b)])


def from_vector(network: Network, p: ArrayLike) -> list[Layer]:
    """A new network with the sizes and activations of `network` and the parameters in `p`."""
    rest = inputs.parameters(p, parameter_count(layer_sizes(network)))
    layers = []
    for layer in network:
        W, b, rest = np.split(rest, [layer.W.size, layer.W.size + layer.b.size])
        layers.append(Layer(W.reshape(layer.W.shape), b, layer.activation))
    return layers
