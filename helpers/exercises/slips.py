"""The ways to get sigmoid(W X + b) wrong, which every exercise built on it shares."""
# fmt: off

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy import exp

from helpers.activations import sigmoid
from helpers.checker.exercise import Function, Mistakes
from helpers.inputs import Array

OF_SIGMOID: Mistakes = {
    "no brackets round the denominator: Division comes before addition, so only the 1 is under the line.":
        lambda z: 1 + exp(-z),
    "minus sign missing in the exponent: Your curve falls where it should rise.":
        lambda z: 1 / (1 + exp(z)),
    "minus in place of plus in the denominator: It should be above 1 for every z.":
        lambda z: 1 / (1 - exp(-z)),
    "minus sign outside the exponential: It belongs to z, inside `np.exp`.":
        lambda z: 1 / (1 - exp(z)),
    "e^-z in the numerator: That makes 1 minus the sigmoid, unless the top is e^z.":
        lambda z: exp(z) / (1 + exp(-z)),
    "the 1 is inside the exponential: Close the bracket of `np.exp` straight after z.":
        lambda z: 1 / exp(1 - z),
    "the 1 + is missing: The denominator has two terms.": lambda z: exp(z),
    "exponential left out: The denominator needs e to the power of -z.": lambda z: 1 / (1 - z),
    "e multiplied by -z: It is a power, which `np.exp` works out.": lambda z: 1 / (1 - np.e * z),
    "base and exponent swapped: It is e to the power of -z.": lambda z: 1 / (1 + (-z) ** np.e),
    "power applied to the whole denominator: Only e is raised to -z.": lambda z: (1 + np.e) ** (1.0 * z),
    "the whole fraction negated: A reciprocal is `1 / x` or `x ** -1`.": lambda z: -(1 + exp(-z)),
    "size of z in place of z: The sign of z matters.": lambda z: sigmoid(abs(z)),
    "softmax in place of the sigmoid: Each entry must depend on its own z alone.":
        lambda z: exp(z) / exp(z).sum(),
    "sum inside the sigmoid: Each entry must depend on its own z alone.":
        lambda z: 1 / (1 + exp(-z).sum()),
    "tanh in place of the sigmoid: Your curve runs from -1 to 1.": np.tanh,
    "z not halved inside tanh: Your curve is twice too steep.": lambda z: sigmoid(2 * z),
    "ReLU in place of the sigmoid: The result should lie between 0 and 1.": lambda z: np.maximum(z, 0),
    "derivative in place of the sigmoid: Yours is a hump, not an S.": lambda z: sigmoid(z) * sigmoid(-z),
    "sigmoid applied twice: Once for each layer is enough.": lambda z: sigmoid(sigmoid(z)),
    **{f"{base} in place of e: `np.exp` has the exact base.":
        (lambda z, base=base: 1 / (1 + float(base) ** -z)) for base in (2, 10, 2.7, 2.71, 2.72, 2.718, 2.7183)},
}


def _terms(W: Array, X: Array) -> Array:
    """[k, j, i] is W[j, k] X[k, i]: what the innermost loop adds on its turn k."""
    return W.T[:, :, None] * X[:, None, :]


NO_BIAS = "bias left out: Your result is what the weights alone would give."
NO_ACTIVATION = "activation left out: You give the weighted sum z. One step remains."
OF_Z: Mistakes = {
    NO_BIAS: lambda W, b, X: W @ X,
    "bias has the wrong sign: Either it is subtracted, or a minus sign meant for the whole of z reaches only its first term.": lambda W, b, X: W @ X - b,
    "bias multiplied: The formula adds it.": lambda W, b, X: W @ X * b,
    "bias added once for every input: It belongs outside the sum over the inputs.":
        lambda W, b, X: W @ X + len(X) * b,
    "bias added twice: It is in the total already.": lambda W, b, X: W @ X + 2 * b,
    "bias added to the inputs: Multiply by the weights first, and then add it.": lambda W, b, X: W @ (X + b),
    "bias added to the weights: Multiply by the inputs first, and then add it.": lambda W, b, X: (W + b) @ X,
    "flat bias spreads along the examples: NumPy treats a flat array as a row. Keep b a column.":
        lambda W, b, X: W @ X + b.ravel(),
    "first unit's bias used for every unit: Each unit has a bias of its own.": lambda W, b, X: W @ X + b[0],
    "last unit's bias used for every unit: Index b by the unit, not by the input.":
        lambda W, b, X: W @ X + b[len(X) - 1],
    "all the biases added to every unit: Each unit adds only its own.": lambda W, b, X: W @ X + b.sum(),
    "* in place of @: `*` multiplies entry by entry, and never adds up over the inputs.":
        lambda W, b, X: W * X + b,
    "W transposed: Row j of W already holds the weights of unit j. The unit is the first index.":
        lambda W, b, X: W.T @ X + b,
    "X transposed: The examples are columns already.": lambda W, b, X: W @ X.T + b,
    "product in the wrong order: The order of a matrix product matters, and W comes first.":
        lambda W, b, X: X @ W + b,
    "examples treated as rows: That is how libraries write it. Here they are columns, and W comes first.":
        lambda W, b, X: X @ W.T + b.T,
    "product is a row or transposed: It needs a row for each unit. A flat or transposed product spreads across the column b.":
        lambda W, b, X: X.T @ W.T + b,
    "weights added to the inputs: Each weight multiplies its input.":
        lambda W, b, X: W.sum(axis=1, keepdims=True) + X.sum(axis=0) + b,
    "summed before multiplying: Each weight multiplies its own input, and then the products are added.":
        lambda W, b, X: W.sum(axis=1, keepdims=True) * X.sum(axis=0) + b,
    "mean in place of the sum: The weighted inputs are added, not averaged.": lambda W, b, X: W @ X / len(X) + b,
    "everything summed into one number: Each unit and each example keeps its own sum.":
        lambda W, b, X: (W @ X).sum() + b,
    "examples summed together: `@` has done the only sum that is needed.":
        lambda W, b, X: (W @ X).sum(axis=1, keepdims=True) + b,
    "units summed together: `@` has done the only sum that is needed.": lambda W, b, X: (W @ X).sum(axis=0) + b,
    "only the last input counts: Each turn overwrites the total. Add to it, inside the loop.":
        lambda W, b, X: _terms(W, X)[-1] + b,
    "only the first input counts: The loop ends after one turn, or its index never moves.":
        lambda W, b, X: _terms(W, X)[0] + b,
    "first input skipped: Python counts from 0.": lambda W, b, X: W[:, 1:] @ X[1:] + b,
    "last input skipped: `range(n)` already stops at n - 1.": lambda W, b, X: W[:, :-1] @ X[:-1] + b,
    "only two inputs count: Your code must work for any number of them.": lambda W, b, X: W[:, :2] @ X[:2] + b,
    "inputs counted by the number of units: The sum runs over the columns of W, not its rows.":
        lambda W, b, X: W[:, : len(W)] @ X[: len(W)] + b,
    "x indexed by the unit: The input's index must move with the inner loop.":
        lambda W, b, X: W.sum(axis=1, keepdims=True) * X[: len(W)] + b,
    "only the diagonal of W is used: The unit and the input each need an index, and a loop, of their own.":
        lambda W, b, X: np.diag(W)[:, None] * X[: len(W)] + b,
    "first row of W used for every unit: Each unit has its own row.": lambda W, b, X: W[:1] @ X + b,
    "running sum not reset between units: Each unit starts with the total of the one before it.":
        lambda W, b, X: np.cumsum(W @ X, axis=0) + b,
    "running sum not reset between units: Each unit starts with the z of the one before it.":
        lambda W, b, X: np.cumsum(W @ X + b, axis=0),
    "total starts at 1: A sum starts at 0.": lambda W, b, X: W @ X + b + 1,
    "z cut to a whole number: An integer array drops the fraction of whatever is stored in it.":
        lambda W, b, X: np.trunc(W @ X + b),
}

OF_LAYER: Mistakes = {
    NO_ACTIVATION: lambda W, b, X: W @ X + b,
    **{text: (lambda W, b, X, z=z: sigmoid(z(W, b, X))) for text, z in OF_Z.items()},
    **{text: (lambda W, b, X, g=g: g(W @ X + b)) for text, g in OF_SIGMOID.items()},
    **{f"{text} | {NO_ACTIVATION}": z for text, z in OF_Z.items()},
    "bias added after the sigmoid: It is part of z, so it goes inside the brackets.":
        lambda W, b, X: sigmoid(W @ X) + b,
    "sigmoid applied to the inputs: It comes last, after the weights and the bias.":
        lambda W, b, X: W @ sigmoid(X) + b,
    "sigmoid applied to the inputs too: The inputs go in as they are.":
        lambda W, b, X: sigmoid(W @ sigmoid(X) + b),
    "sigmoid applied to each part: Add up the whole of z first, and apply it once.":
        lambda W, b, X: sigmoid(W @ X) + sigmoid(b),
    "sigmoid applied to each term: Add up the whole of z first, and apply it once.":
        lambda W, b, X: sigmoid(_terms(W, X) + b).sum(axis=0),
    "sigmoid applied to each product: Add up the whole of z first, and apply it once.":
        lambda W, b, X: sigmoid(_terms(W, X)).sum(axis=0) + b,
    "sigmoid inside the inner loop: Apply it once, after the sum is complete.":
        lambda W, b, X: reduce(lambda a, term: sigmoid(a + term + b), _terms(W, X), 0 * b),
    "sigmoid inside the inner loop: Apply it only when the sum is complete.":
        lambda W, b, X: reduce(lambda a, term: sigmoid(a + term), _terms(W, X), b),
    "arguments in the wrong order: Keep the `def` line as the exercise gives it.":
        lambda W, b, X: sigmoid(W @ b + X),
}


def step(W: Array, b: Array, A: Array) -> Array:
    return sigmoid(W @ A + b)


def through(layers: Sequence[Any], X: Array, each: Function = step) -> Array:
    return reduce(lambda A, layer: each(*layer, A), layers, X)


def linear(W: Array, b: Array, A: Array) -> Array:
    return W @ A + b


def first_bias_everywhere(layers: Sequence[Any], X: Array) -> Array:
    return through([(W, layers[0][1]) for W, _ in layers], X)


OF_WIRING: Mistakes = {
    "X fed to every layer: Each layer after the first takes the activations of the one before it.":
        lambda layers, X: through(layers[-1:], X),
    "only the first layer is used: Is `return` inside the loop over the layers?":
        lambda layers, X: through(layers[:1], X),
    "last layer skipped: Every pair in `layers` is a layer, and `range(n)` already stops at n - 1.":
        lambda layers, X: through(layers[:-1], X),
    "first layer skipped: The formulas count from 1, but the list counts from 0.":
        lambda layers, X: through(layers[1:], X),
    "only two layers are used: Loop over `layers`, however many there are.":
        lambda layers, X: through([layers[0], layers[1]], X),
    "layers in reverse order: The first pair is the one that meets X.": lambda layers, X: through(layers[::-1], X),
    "last layer used first: An index of l - 1 starts at -1, which is the end of the list.":
        lambda layers, X: through([layers[-1], *layers[:-1]], X),
    "first layer's bias used in every layer: Each layer has its own b.": first_bias_everywhere,
    "last layer's bias used in every layer: Each layer has its own b.":
        lambda layers, X: through([(W, layers[-1][1]) for W, _ in layers], X),
    "first layer's weights used in every layer: Each layer has its own W.":
        lambda layers, X: through([(layers[0][0], b) for _, b in layers], X),
    "first layer used again and again: The index into `layers` never moves.":
        lambda layers, X: through(layers[:1] * len(layers), X),
    "W and b swapped: Each pair is `(W, b)`, in that order.":
        lambda layers, X: through([(b, W) for W, b in layers], X),
    "sigmoid only at the end: Every layer applies it, and passes on its activations, not its z.":
        lambda layers, X: sigmoid(through(layers, X, linear)),
    "no sigmoid in the last layer: You give the last z, and the last activations are wanted.":
        lambda layers, X: through(layers[-1:], through(layers[:-1], X), linear),
    "extra sigmoid at the end: The last layer has applied it already.":
        lambda layers, X: sigmoid(through(layers, X)),
    "sigmoid applied to the inputs too: X goes into the first layer as it is.":
        lambda layers, X: through(layers, sigmoid(X)),
    "ReLU in the hidden layers: Here every layer uses the sigmoid.":
        lambda layers, X: through(layers[-1:], through(layers[:-1], X, lambda *a: np.maximum(linear(*a), 0))),
    "each layer's result added to its input: It should replace the input.":
        lambda layers, X: through(layers, X, lambda W, b, A: A + step(W, b, A)),
}
OF_NETWORK: Mistakes = {
    **OF_WIRING,
    **{text: (lambda layers, X, each=each: through(layers, X, each)) for text, each in OF_LAYER.items()},
    **{f"{text} | {NO_BIAS}": (lambda layers, X, f=f: f([(W, 0 * b) for W, b in layers], X)) for text, f in OF_WIRING.items()},
}


def by_column(whole: Function) -> Function:
    """The same function, given one example at a time."""
    return lambda layers, X: np.hstack([whole(layers, X[:, [i]]) for i in range(X.shape[1])])
