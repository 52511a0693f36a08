"""The exercises of chapter 2."""
# fmt: off

import numpy as np

from helpers.activations import sigmoid
from helpers.checker.exercise import exercise
from helpers.exercises import slips
from helpers.exercises.trials import LAYER_TRIALS, NETWORK_TRIALS, Layers, values, whole
from helpers.inputs import Array


@exercise(
    chapter=2,
    trials=[*((list(values(0, m, n)),) for m, n in [(3, 2), (2, 2), (1, 3), (4, 1), (2, 4), (3, 3), (5, 3)]),
            (list(whole((values(1, 4, 2),))[0]),)],
    mistakes={
        "examples end up as rows: Each example should be a column.": np.array,
        "reshape in place of a transpose: `reshape` refills the matrix row by row, which mixes the examples up.":
            lambda examples: np.reshape(examples, (-1, len(examples))),
        "examples joined end to end: Flat vectors have only one axis to join along, so you get one long vector.":
            np.hstack,
        "rotated in place of transposed: The features have ended up in reverse order.": lambda examples: np.rot90(examples),
        "every example stored in the first column: The column must move with the loop.":
            lambda examples: np.outer(examples[-1], np.eye(len(examples))[0]),
        "fractions cut off: An integer array drops the fraction of whatever is stored in it.":
            lambda examples: np.trunc(examples).T,
    },
)
def my_stack(examples: list[Array]) -> Array:
    """`np.array` makes each vector of the list a row, and `.T` turns the rows into columns.
    `np.column_stack(examples)` does both in one call.
    """
    return np.array(examples).T


@exercise(chapter=2, mistakes={
    "rows and columns swapped: Examples are columns, in every layer.": lambda: (50, 32),
    "that is the shape of X: A^[1] has a row for each unit of layer 1.": lambda: (64, 50),
    "that is the shape of W^[1]: The 64 is summed away in the product.": lambda: (32, 64),
    "that is the output layer: A^[1] belongs to the hidden layer.": lambda: (10, 50),
    "that is one example: A^[1] has a column for each of them.": lambda: (32, 1),
})
def my_hidden_shape() -> tuple[int, int]:
    """(32, 64) @ (64, 50) is (32, 50): a row for each hidden unit and a column for each image.
    The bias and the sigmoid leave the shape as it is.
    """
    return (32, 50)


@exercise(chapter=2, trials=LAYER_TRIALS, mistakes=slips.OF_LAYER, no_loop=True)
def my_layer(W: Array, b: Array, X: Array) -> Array:
    """`W @ X` works out every unit's weighted sum for every example. Broadcasting adds the column b
    to each column of that, and the sigmoid acts entry by entry. m is never mentioned.
    """
    return sigmoid(W @ X + b)


@exercise(
    chapter=2,
    trials=[(W, b.ravel(), X) for W, b, X in LAYER_TRIALS],
    bug=slips.step,
    mistakes={text: (lambda W, biases, X, f=f: f(W, biases[:, None], X)) for text, f in slips.OF_LAYER.items()},
    no_loop=True,
)
def my_flat_bias_hunt(W: Array, biases: Array, X: Array) -> Array:
    """A flat array is broadcast as a row, so bias j went to example j, and not to unit j. With as
    many examples as units, that raises no error. `reshape(-1, 1)` makes it a column; `.T` would
    not, because a flat array has only one axis.
    """
    b = biases.reshape(-1, 1)
    return sigmoid(W @ X + b)


@exercise(chapter=2, trials=NETWORK_TRIALS, mistakes=slips.OF_NETWORK, no_loop=True)
def my_forward(layers: Layers, X: Array) -> Array:
    """This is chapter 1's inner loop, with a matrix where the column was. The loop over the layers
    has to stay, because each layer needs the result of the one before. The examples do not need
    each other, which is why their loop could go.
    """
    A = X
    for W, b in layers:
        A = sigmoid(W @ A + b)
    return A


def lengths(C: Array, X: Array) -> Array:
    return np.sum(C**2, axis=0)[:, None] + np.sum(X**2, axis=0)


@exercise(
    chapter=2,
    trials=[(values(0, n, k), values(1, n, m)) for n, k, m in [(2, 2, 2), (2, 3, 1), (3, 1, 2), (3, 3, 3), (4, 3, 5)]],
    mistakes={
        "the 2 is missing: Expanding a square gives the cross term twice.": lambda C, X: lengths(C, X) - C.T @ X,
        "cross term added: It comes from a difference, so it is subtracted.": lambda C, X: lengths(C, X) + 2 * C.T @ X,
        "C not transposed: To multiply two columns and add up, the first must become a row.":
            lambda C, X: lengths(C, X) - 2 * C @ X,
        "templates' lengths spread along the examples: There is one for each row, so make them a column.":
            lambda C, X: np.sum(C**2, axis=0) + np.sum(X**2, axis=0) - 2 * C.T @ X,
        "lengths summed over the whole matrix: Each column has a length of its own, so give `np.sum` an axis.":
            lambda C, X: np.sum(C**2) + np.sum(X**2) - 2 * C.T @ X,
        "columns paired off: Every template must meet every example.": lambda C, X: np.sum((C - X) ** 2, axis=0),
    },
    no_loop=True,
)
def my_distances(C: Array, X: Array) -> Array:
    """`C.T @ X` holds the middle sum for every template and every example. The templates' squared
    lengths are a column, stretched across the examples like a bias. The examples' squared lengths
    are a row, stretched down over the templates.
    """
    template_lengths = np.sum(C**2, axis=0).reshape(-1, 1)
    example_lengths = np.sum(X**2, axis=0).reshape(1, -1)
    return template_lengths - 2 * C.T @ X + example_lengths
