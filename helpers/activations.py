"""The activation functions g, applied entry by entry, and their derivatives."""

from collections.abc import Callable
from functools import wraps

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import Array, floats

Activation = Callable[[Array], Array]

# Each activation is written to overwrite its array. Through a network that is much quicker than
# making new arrays, and the forward pass has no further use for Z.
IN_PLACE: dict[Activation, Activation] = {}


def on_a_copy(overwrite: Activation) -> Callable[[ArrayLike], Array]:
    """The function that callers get: it takes a number, list or array, and leaves it alone."""

    @wraps(overwrite)
    def g(z: ArrayLike) -> Array:
        with np.errstate(over="ignore", under="ignore"):  # e^-z may be inf, and 1/inf is rightly 0
            return overwrite(floats(z, "z").copy())[()]  # [()] gives a number for a number

    IN_PLACE[g] = overwrite
    return g


@on_a_copy
def sigmoid(z: Array) -> Array:
    """1 / (1 + e^-z): from 0 to 1."""
    np.negative(z, out=z)
    np.exp(z, out=z)
    z += 1.0
    return np.divide(1.0, z, out=z)


@on_a_copy
def tanh(z: Array) -> Array:
    """The hyperbolic tangent: from -1 to 1."""
    return np.tanh(z, out=z)


@on_a_copy
def relu(z: Array) -> Array:
    """max(z, 0)."""
    return np.maximum(z, 0.0, out=z)


@on_a_copy
def identity(z: Array) -> Array:
    """z itself: a layer with no activation."""
    return z


# g'(z), written in terms of a = g(z), which the forward pass has already worked out.
DERIVATIVES: dict[Activation, Activation] = {
    sigmoid: lambda a: a * (1 - a),
    tanh: lambda a: 1 - a**2,
    relu: lambda a: a > 0,
    identity: np.ones_like,
}


def derivative(activation: Activation, z: ArrayLike) -> Array:
    """g'(z) for one of the four activations. ReLU's corner counts as slope 0."""
    if activation not in DERIVATIVES:
        raise ValueError(
            f"The derivative of {getattr(activation, '__name__', activation)} is not known. "
            "Use the helper's own sigmoid, tanh, relu or identity."
        )
    return 1.0 * DERIVATIVES[activation](activation(floats(z, "z")))
