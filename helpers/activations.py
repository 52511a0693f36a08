"""The activation functions g, applied entry by entry, and their derivatives."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import Array, floats

Activation = Callable[[Array], Array]


def sigmoid(z: ArrayLike) -> Array:
    """1 / (1 + e^-z): from 0 to 1."""
    z = floats(z, "z")
    a = np.negative(z, out=np.empty_like(z))  # every step below reuses this one array
    with np.errstate(over="ignore", under="ignore"):  # e^-z may be inf, and 1/inf is rightly 0
        np.exp(a, out=a)
        a += 1
        return np.divide(1, a, out=a)[()]  # [()] gives a number for a number


def tanh(z: ArrayLike) -> Array:
    """The hyperbolic tangent: from -1 to 1."""
    return np.tanh(floats(z, "z"))


def relu(z: ArrayLike) -> Array:
    """max(z, 0)."""
    return np.maximum(floats(z, "z"), 0.0)


def identity(z: ArrayLike) -> Array:
    """z itself: a layer with no activation."""
    return +floats(z, "z")  # + copies, so that the result is never the caller's own array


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
