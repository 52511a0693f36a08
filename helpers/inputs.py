"""Turn what the caller gave into arrays of the right shape, or explain why that cannot be done."""

import math
from collections.abc import Callable, Sequence
from functools import wraps
from numbers import Real
from typing import Any, ParamSpec

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arguments = ParamSpec("Arguments")


def floats(value: Any, name: str) -> Array:
    """`value` as 64-bit floats. It may be the caller's own array, so never write to it."""
    if type(value) is np.ndarray and value.dtype == np.float64:
        return value
    try:
        array = np.asarray(value)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"it holds values such as {array.flat[0].item()!r}")
        array = array.astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be real numbers, in rows of equal length, but {error}. Look for text, "
            "a missing value or a short row, and mend or remove it."
        ) from None
    return np.where(np.ma.getmask(value), np.nan, array) if np.ma.is_masked(value) else array


def finite(value: Any, name: str) -> Array:
    array = floats(value, name)
    # A sum of squares is the quickest look at every entry. Only if it fails do we look closely.
    flat = array.ravel(order="K")
    if not math.isfinite(np.vdot(flat, flat)) and not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise ValueError(
            f"{name}, of shape {array.shape}, has a missing or infinite value at {name}{where}. "
            "Every entry must be a finite number. The usual cause is a gap in the data (None or "
            "NaN): fill it in, or drop that example."
        )
    return array


def refuses_overflow(function: Callable[Arguments, Array]) -> Callable[Arguments, Array]:
    """An infinite z is harmless, but inf - inf is NaN, and NaN is never given as an answer."""

    quiet = np.errstate(all="ignore")(function)

    @wraps(function)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Array:
        result = quiet(*args, **kwargs)
        if math.isnan(np.vdot(result, result)):
            raise ValueError(
                "The result is not a number. Either a weight is missing (NaN), or a weighted sum "
                "passed 1e308, the largest float. Scale the inputs and the weights down."
            )
        return result

    return guarded


def weights_and_bias(W: Any, b: Any) -> tuple[Array, Array]:
    W, b = finite(W, "W"), finite(b, "b")
    if W.ndim != 2 or W.size == 0:
        raise ValueError(
            f"W has shape {W.shape}, but needs shape (units, inputs): a row of weights for each "
            "unit. A single unit is still a row, so write [[w1, w2]] or w.reshape(1, -1)."
        )
    units, fed = W.shape
    if b.shape != (units, 1) and not (b.ndim < 2 and b.size == units):
        mend = "Give one bias for each row of W."
        if b.shape == (1, units):
            mend = "It is a row: use b.T."
        elif b.size == fed:
            mend = "It fits the columns of W, so W is probably transposed: use W.T."
        raise ValueError(
            f"b has shape {b.shape}, but W has shape {W.shape}, so b needs shape ({units}, 1). "
            + mend
        )
    return W.copy(), b.reshape(units, 1).copy()


def activation(function: Any) -> Callable[[Array], Array]:
    if not callable(function) or np.shape(function(np.ones((2, 3)))) != (2, 3):
        raise ValueError(
            f"The activation must be a function that keeps the shape of Z, but got {function!r}. "
            "Pass one such as helpers.relu, with no quotes and no brackets."
        )
    return function


def one_per_layer(activations: Any, L: int) -> list[Any]:
    chosen = list(activations) if isinstance(activations, list | tuple) else [activations] * L
    if len(chosen) != L:
        raise ValueError(
            f"Got {len(chosen)} activations for {L} layers. The first size counts the inputs, "
            "which have no activation: give one for each later size, or a single one for all."
        )
    return chosen


def chain(network: Any, kind: type[Any]) -> int:
    """The number of inputs, if this is a list of layers that each fit the one before."""
    before = None
    for l, layer in enumerate(
        network if isinstance(network, (list, tuple)) and network else [0], 1
    ):
        if not isinstance(layer, kind):
            raise ValueError(
                "A network is a list of one or more layers: [Layer(W1, b1), Layer(W2, b2)]. "
                "If you have (W, b) pairs, use [Layer(W, b) for W, b in pairs]."
            )
        units, fed = layer.W.shape
        if before and fed != len(before.W):
            raise ValueError(
                f"The layers do not chain. W of layer {l - 1} has shape {before.W.shape}, so W of "
                f"layer {l} needs shape ({units}, {len(before.W)}), but has shape {layer.W.shape}. "
                "Each W is (units, inputs): put the layers in order, and transpose any W that is "
                "the other way round."
            )
        before = layer
    return network[0].W.shape[1]


def examples(X: Any, features: int) -> Array:
    X = finite(X, "X")
    if X.ndim < 2 and features in (1, X.size):
        return X.reshape(features, -1)
    if X.ndim == 2 and len(X) == features:
        return X
    mend = "Give a row for each input of the network and a column for each example."
    if X.ndim == 2 and X.shape[1] == features:
        mend = "Your examples look like rows, and here they are columns: use X.T."
    elif X.size == features:
        mend = "If this is one image, unroll it into a column: X.reshape(-1, 1)."
    elif X.ndim > 2 and X[:1].size == features:
        mend = "If these are images, unroll each into a column: X.reshape(len(X), -1).T."
    raise ValueError(
        f"X has shape {X.shape}, but the network has {features} inputs, "
        f"so X needs shape ({features}, m). {mend}"
    )


def outputs_and_targets(A: Any, Y: Any) -> tuple[Array, Array]:
    A, Y = finite(A, "A"), finite(Y, "Y")
    got = f"The outputs A have shape {A.shape} and the targets Y have shape {Y.shape}"
    if A.size == 0 or Y.size == 0:
        raise ValueError(
            f"{got}. The cost is an average, so it needs shape (outputs, m) with at least one "
            "example. A slice or a filter has probably selected no examples: widen it."
        )
    if A.ndim < 2 and Y.ndim < 2 and A.size == Y.size > 1:
        raise ValueError(
            f"{got}, but both need shape (outputs, m). Flat arrays could be one example or "
            f"{A.size}, and the costs differ. Use reshape(-1, 1) for one example, or "
            "reshape(1, -1) for one output."
        )
    shape = np.atleast_2d(A if A.ndim >= Y.ndim else Y).shape
    if len(shape) == 2 and all(
        part.shape == shape or (part.ndim < 2 and 1 in shape and part.size == max(shape))
        for part in (A, Y)
    ):
        return A.reshape(shape), Y.reshape(shape)
    mend = "Give a row for each output and a column for each example, from the same examples."
    if A.ndim == 2 and Y.shape == A.shape[::-1]:
        mend = "Y looks transposed, with examples as rows: use Y.T."
    elif A.ndim == 2 and Y.squeeze().ndim < 2 and Y.size == A.shape[1]:
        mend = f"Y looks like class numbers: use one_hot(Y, {len(A)})."
    needed = A.shape if A.ndim == 2 else "(outputs, m)"
    raise ValueError(f"{got}, but both need shape {needed}. {mend}")


def labels(values: Any, n_classes: Any) -> Array:
    n_classes, array = count(n_classes, "n_classes"), finite(values, "labels")
    if array.squeeze().ndim > 1:
        raise ValueError(
            f"labels has shape {array.shape}, but needs shape (m,): a class number for each "
            "example. If these are one-hot already, use them as they are."
        )
    array = array.ravel()
    bad = np.flatnonzero((array < 0) | (array >= n_classes) | (array % 1 != 0))
    if bad.size:
        raise ValueError(
            f"labels[{bad[0]}] is {array[bad[0]]:g}, but with {n_classes} classes a label must be "
            f"a whole number from 0 to {n_classes - 1}. If your classes count from 1, subtract 1; "
            "if there are more classes, raise n_classes."
        )
    return array.astype(int)


def count(value: Any, name: str, least: int = 1) -> int:
    if not (isinstance(value, Real) and float(value).is_integer() and float(value) >= least):
        raise ValueError(f"{name} must be a whole number, {least} or more, but is {value!r}.")
    return int(float(value))


def sizes(values: Sequence[int]) -> list[int]:
    if np.ndim(values) != 1 or len(values) < 2:
        raise ValueError(
            f"sizes is {values!r}, but must list the number of inputs and then each layer's "
            "number of units, such as [2, 4, 1]."
        )
    return [count(size, f"sizes[{l}]") for l, size in enumerate(values)]


def parameters(p: Any, length: int) -> Array:
    p = finite(p, "p")
    if p.squeeze().shape != (length,):
        raise ValueError(
            f"p has shape {p.shape}, but this network has {length} parameters, so p needs shape "
            f"({length},). Is it from another network? Start from to_vector(network)."
        )
    return p.ravel()


def rate(value: Any) -> float:
    if not (isinstance(value, Real) and 0 < float(value) < np.inf):
        raise ValueError(f"rate must be a positive number, such as 0.5, but is {value!r}.")
    return float(value)
