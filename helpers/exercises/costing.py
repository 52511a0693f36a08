"""The exercises of chapter 3."""
# fmt: off

from itertools import pairwise

import numpy as np
from numpy.linalg import norm

from helpers.checker.exercise import Mistakes, exercise
from helpers.exercises.trials import values
from helpers.inputs import Array


@exercise(chapter=3, mistakes={
    "the half left out: You have the sum of the squares.": lambda: 0.26,
    "differences not squared: Square each one before you add.": lambda: 0.4,
    "signs cancel: Square each difference before you add.": lambda: 0.1,
    "divided by the number of outputs: The cost of one pair is a sum over them, not a mean.": lambda: 0.13 / 3,
    "mean in place of half the sum: Add the squares, and then halve.": lambda: 0.26 / 3,
    "summed before squaring: Square each difference first.": lambda: 0.02,
}, tolerance=0.01)
def my_pair_cost() -> float:
    """The differences are 0.1, -0.3 and 0.4. Their squares, 0.01, 0.09 and 0.16, add up to 0.26,
    and the cost is half of that.
    """
    return (0.1**2 + 0.3**2 + 0.4**2) / 2


def targets(labels: Array, n: int) -> Array:
    return np.eye(n)[:, labels]


def swapped_indices(labels: Array, n: int) -> Array:
    Y = np.zeros((n, len(labels)))
    for i, label in enumerate(labels):
        Y[i, label] = 1
    return Y


@exercise(
    chapter=3,
    trials=[(np.array(labels), n) for labels, n in
            [([2, 0], 3), ([1, 2, 0], 3), ([1], 2), ([0, 1, 1, 0], 2), ([1, 0, 1], 4), ([3, 0, 3, 1, 3], 4),
             ([2, 2, 0, 1], 4), ([4, 1, 7, 1, 2, 0], 10)]],
    mistakes={
        "examples as rows: Each example is a column, and each class is a row.": lambda y, n: targets(y, n).T,
        "indices swapped: The label chooses the row, and the example the column.": swapped_indices,
        "classes counted from the labels: A class may be absent from the examples. Use `n_classes`.":
            lambda y, n: targets(y, y.max() + 1),
        "absent classes dropped: Every class needs its row, even with no example of it. Use `n_classes`.":
            lambda y, n: np.unique(y)[:, None] == y,
        "classes counted from the distinct labels: A class may be absent. Use `n_classes`.":
            lambda y, n: targets(y, len(set(y))),
        "labels shifted by one: The classes count from 0, like Python's rows.": lambda y, n: targets(y - 1, n),
        "labels shifted up by one: The classes count from 0, like Python's rows.":
            lambda y, n: np.arange(n)[:, None] == y + 1,
        "rows numbered from 1: The first row is class 0.": lambda y, n: np.arange(1, n + 1)[:, None] == y,
        "whole rows set to 1: Each example should mark one entry. Either the column index is missing, or all the examples share one vector.":
            lambda y, n: np.isin(np.arange(n), y)[:, None] * np.ones(len(y)),
        "whole columns set to 1: The label chooses the row, and the example the column.":
            lambda y, n: np.ones((n, 1)) * targets(y, len(y)).any(axis=1),
        "the label stored in place of 1: The label says where the 1 goes.": lambda y, n: targets(y, n) * y,
        "zeros and ones swapped: Start from zeros, and mark the label's row.": lambda y, n: 1 - targets(y, n),
        "a repeated label is marked only once: `index` finds the first match. Loop over the positions.":
            lambda y, n: targets(y, n) * (targets(y, n).cumsum(axis=1) == 1),
        "reshape in place of a transpose: `reshape` refills the matrix row by row.":
            lambda y, n: targets(y, n).T.reshape(n, -1),
        "label used for the column too: The column is the example's position.":
            lambda y, n: targets(y, n) @ np.eye(len(y))[y] > 0,
        "one vector shared by all examples: Each example needs a fresh column of zeros.":
            lambda y, n: np.maximum.accumulate(targets(y, n), axis=1),
        "every 1 in the same column: The column must move with the example.":
            lambda y, n: targets(y, n).max(axis=1, keepdims=True) * np.eye(1, len(y)),
        "labels sorted: Column i must belong to example i.": lambda y, n: targets(np.sort(y), n),
        "one row too many: There are exactly `n_classes` rows.": lambda y, n: targets(y, n + 1),
    },
)
def my_one_hot(labels: Array, n_classes: int) -> Array:
    """Start from zeros, with a row for each class and a column for each example. Example i puts a 1
    in the row that its label names. With no loop, it is `Y[labels, np.arange(m)] = 1`.
    """
    m = len(labels)
    Y = np.zeros((n_classes, m))
    for i in range(m):
        Y[labels[i], i] = 1
    return Y


COST_TRIALS = [
    *((np.abs(values(0, n, m)) / 2, np.abs(values(1, n, m)).round() % 2) for n, m in [(2, 5), (3, 1), (1, 4), (3, 3)]),
    *((values(2, n, m), values(3, n, m)) for n, m in [(4, 2), (3, 7), (5, 6)]),
    (np.abs(values(4, 3, 4)) / 2, np.eye(3, 4, dtype=int)),
    (np.array([[2, 0, 1], [1, 3, 0]]), np.eye(2, 3, dtype=int)),
]
# What gets divided by 2m, in place of the sum of the squares. D is A - Y.
TOTALS: Mistakes = {
    "differences not squared: Misses of opposite sign cancel.": lambda D, A, Y: D.sum(),
    "absolute values in place of squares: The formula squares each difference.": lambda D, A, Y: abs(D).sum(),
    "summed before squaring: Square each difference first, or opposite misses cancel.": lambda D, A, Y: D.sum() ** 2,
    "different outputs mixed: Each column is summed before squaring, or a matrix product stands in for the square. Square entry by entry.": lambda D, A, Y: np.sum(D.sum(0) ** 2),
    "different examples mixed: Each row is summed before squaring, or a matrix product stands in for the square. Square entry by entry.": lambda D, A, Y: np.sum(D.sum(1) ** 2),
    "only Y is squared: The square applies to the whole difference, so it needs brackets.":
        lambda D, A, Y: np.sum(A - Y**2),
    "squared before subtracting: It is the square of the difference.": lambda D, A, Y: np.sum(A**2 - Y**2),
    "A and Y added: The cost measures their difference.": lambda D, A, Y: np.sum((A + Y) ** 2),
    "norm not squared: A norm has a square root in it, and the formula squares it away.": lambda D, A, Y: norm(D),
    "columns' norms not squared: Square each norm before you add.": lambda D, A, Y: norm(D, axis=0).sum(),
    "norms summed before squaring: Square each norm before you add.": lambda D, A, Y: norm(D, axis=0).sum() ** 2,
    "matrix 2-norm for the Frobenius norm: For a matrix, `norm(D, 2)` is another quantity. The one that adds every squared entry is `norm(D, 'fro')`.":
        lambda D, A, Y: norm(D, 2) ** 2,
    "matrix 1-norm for the Frobenius norm: The formula adds up every squared entry.": lambda D, A, Y: norm(D, 1) ** 2,
    "squared twice: Once is enough.": lambda D, A, Y: np.sum(D**2) ** 2,
    "matrix product left unsummed: Only its diagonal holds the squares.": lambda D, A, Y: D.T @ D,
    "matrix product left unsummed: The squares are only on its diagonal.": lambda D, A, Y: D @ D.T,
    "not summed: The cost is one number for all the outputs and examples.": lambda D, A, Y: D**2,
    "summed over one axis only: Python's `sum`, like `axis=0`, leaves a number for each example.":
        lambda D, A, Y: np.sum(D**2, axis=0),
    "summed over one axis only: That leaves a number for each output.": lambda D, A, Y: np.sum(D**2, axis=1),
    "only the last example counts: Each turn overwrites the total. Add to it.": lambda D, A, Y: np.sum(D[:, -1] ** 2),
    "only the first example counts: Is `return` inside the loop?": lambda D, A, Y: np.sum(D[:, 0] ** 2),
    "only the first output counts: The sum runs over every row too.": lambda D, A, Y: np.sum(D[0] ** 2),
    "only the last entry counts: Each turn overwrites the total. Add to it.": lambda D, A, Y: D[-1, -1] ** 2,
    "first example skipped: Python counts from 0.": lambda D, A, Y: np.sum(D[:, 1:] ** 2),
    "last example skipped: `range(m)` already stops at m - 1.": lambda D, A, Y: np.sum(D[:, :-1] ** 2),
    "outputs rounded: The cost uses the activations themselves.": lambda D, A, Y: np.sum((A.round() - Y) ** 2),
    "cross-entropy in place of squares: That is another course's cost.":
        lambda D, A, Y: -2 * np.sum(Y * np.log(A) + (1 - Y) * np.log(1 - A)),
}
# What multiplies the sum of the squares, in place of 1/(2m). A is (n, m).
SCALES: Mistakes = {
    "multiplies by m: `1/2*m` and `/2*m` divide by 2 and then multiply by m.": lambda n, m: m / 2,
    "the half left out: The formula divides by more than m.": lambda n, m: 1 / m,
    "not averaged over the examples: Your cost grows with the size of the data.": lambda n, m: 1 / 2,
    "neither halved nor averaged: You have the bare sum of the squares.": lambda n, m: 1,
    "m read from the wrong axis: `len(Y)` and `Y.shape[0]` count the outputs.": lambda n, m: 1 / (2 * n),
    "mean over every entry: `np.mean` and `.size` count the outputs as well as the examples.": lambda n, m: 1 / (2 * n * m),
    "bare mean over every entry: `np.mean` divides by the number of outputs too, and has no half.": lambda n, m: 1 / (n * m),
    "averaged twice: A mean has divided by m already.": lambda n, m: 1 / (2 * m * m),
    "averaged twice: `np.mean` has divided by m already, and by the number of outputs too.":
        lambda n, m: 1 / (2 * n * m * m),
    "divides by m - 1: The cost is a plain average.": lambda n, m: 1 / (2 * (m - 1)),
    "divides by 2 + m: It is 2 times m.": lambda n, m: 1 / (2 + m),
    "doubled in place of halved: The 2 belongs under the line.": lambda n, m: 2 / m,
    "the half is squared too: It stands outside the square.": lambda n, m: 1 / (4 * m),
}
COST_MISTAKES: Mistakes = {
    **{text: (lambda A, Y, f=f: np.sum((A - Y) ** 2) * f(*A.shape)) for text, f in SCALES.items()},
    **{text: (lambda A, Y, f=f: f(A - Y, A, Y) / (2 * A.shape[1])) for text, f in TOTALS.items()},
    "doubled in place of squared: A power is `**`, with two stars.": lambda A, Y: np.sum(A - Y) / A.shape[1],
    "// in place of /: It rounds down to a whole number.": lambda A, Y: np.sum((A - Y) ** 2) // (2 * A.shape[1]),
    "divided inside the loop: Earlier examples get divided again and again. Divide once, at the end.":
        lambda A, Y: np.sum((A - Y) ** 2, axis=0) @ (2.0 * A.shape[1]) ** np.arange(-A.shape[1], 0),
}


@exercise(chapter=3, trials=COST_TRIALS, mistakes=COST_MISTAKES)
def my_cost(A: Array, Y: Array) -> float:
    """`np.sum` with no axis is the double sum. m is the number of columns, and the brackets round
    `2 * m` keep it under the line.
    """
    m = A.shape[1]
    return np.sum((A - Y) ** 2) / (2 * m)


SIZES = [[2, 3], [2, 4, 1], [3, 3, 3], [5, 1], [4, 7, 2, 6], [1, 1, 1, 1, 1], [784, 300, 10]]


@exercise(
    chapter=3,
    trials=[(sizes,) for sizes in SIZES],
    tolerance=1e-12,
    mistakes={
        **{text: (lambda n, each=each: sum(map(each, n, n[1:]))) for text, each in {
            "biases left out: Every unit has a bias as well as its weights.": lambda a, b: a * b,
            "one bias for each layer: Every unit has its own.": lambda a, b: a * b + 1,
            "biases counted on the wrong side: They belong to a layer's units, not to its inputs.": lambda a, b: a * b + a,
            "biases counted on both sides: A unit has one bias, and an input has none.": lambda a, b: a * b + a + b,
            "1 added to both sizes: Only the inputs get the extra 1 that stands for the bias.": lambda a, b: (a + 1) * (b + 1),
            "a bias for every weight: A unit has only one.": lambda a, b: 2 * a * b,
            "no brackets round the sum: Multiplication comes before addition.": lambda a, b: a + b,
            "weights left out: Every edge of the diagram is a parameter too.": lambda a, b: b,
            "a size multiplied by itself: W joins two different layers.": lambda a, b: b * b + b,
            "sizes added in place of multiplied: Every input is joined to every unit.": lambda a, b: a + 2 * b,
        }.items()},
        "counts the units: The parameters are the weights and the biases.": sum,
        "all the sizes multiplied: Only neighbouring layers are joined.": np.prod,
        "all the sizes multiplied: Weights join only neighbouring layers.": lambda n: np.prod(n) + sum(n[1:]),
        "the inputs are given biases: Only the units of layers 1 to L have them.":
            lambda n: my_parameter_count(n) + n[0],
        "only the last layer's biases count: Is that line outside the loop?": lambda n: np.dot(n[:-1], n[1:]) + n[-1],
        "output biases left out: The last layer has them too.": lambda n: my_parameter_count(n) - n[-1],
        "only the last layer counts: Each turn overwrites the total, or the sum is outside the loop.":
            lambda n: my_parameter_count(n[-2:]),
        "only the first layer counts: Is `return` inside the loop?": lambda n: my_parameter_count(n[:2]),
        "last layer skipped: Look at where the loop stops.": lambda n: my_parameter_count(n[:-1]),
        "first layer skipped: Look at where the loop starts.": lambda n: my_parameter_count(n[1:]),
        "only two layers count: Loop over the sizes, however many there are.":
            lambda n: my_parameter_count([n[0], n[1], n[2]]),
        "the loop wraps round: At l = 0, `sizes[l - 1]` is the last size. The inputs have no parameters.":
            lambda n: my_parameter_count([n[-1], *n]),
        "every layer fed by the inputs: Each is fed by the one before it.": lambda n: (n[0] + 1) * sum(n[1:]),
        "pairs do not overlap: A hidden layer's size is used twice, as units and then as inputs.":
            lambda n: sum((a + 1) * b for a, b in zip(n[::2], n[1::2])),
        "layers' counts multiplied: They should be added.": lambda n: np.prod([(a + 1) * b for a, b in pairwise(n)]),
        "layers' counts not added up: p is one number.": lambda n: [(a + 1) * b for a, b in pairwise(n)],
    },
)
def my_parameter_count(sizes: list[int]) -> int:
    """Each unit of layer l has a weight for each unit of the layer before, and one bias. The loop
    starts at 1, because the inputs have no parameters.
    """
    p = 0
    for l in range(1, len(sizes)):
        p += (sizes[l - 1] + 1) * sizes[l]
    return p


@exercise(
    chapter=3,
    trials=[(E, m) for E, m in [(0.0107, 342), (0.03, 10), (0.2, 5), (0.0, 7), (0.001, 100), (0.0625, 20), (0.0217, 50)]],
    tolerance=1e-12,
    mistakes={
        "can exceed m: There cannot be more wrong examples than examples.": lambda E, m: int(8 * m * E),
        "not a whole number: Examples come whole, so round to what the budget can pay for.":
            lambda E, m: min(m, 8 * m * E),
        "not a whole number: Examples come whole. There is also one more limit on how many can be wrong.":
            lambda E, m: 8 * m * E,
        "rounded the wrong way: The budget must cover every one of them in full.": lambda E, m: min(m, np.ceil(8 * m * E)),
        "rounded to the nearest: The budget must cover every one of them in full.": lambda E, m: min(m, round(8 * m * E)),
        "half the answer: Check that the budget is 2mE, and that you squared the miss of 1/2.":
            lambda E, m: min(m, int(4 * m * E)),
        "each wrong example priced at 1: It can be wrong with a much smaller miss.": lambda E, m: min(m, int(2 * m * E)),
    },
)
def my_most_wrong(E: float, m: int) -> int:
    """The squared errors add up to exactly 2mE. A wrong example misses by at least 1/2, so it uses up
    at least 1/4 of that. At most 2mE / (1/4) can be paid for, rounded down, and never more than m.
    """
    return min(m, int(2 * m * E / 0.25))


@exercise(
    chapter=3,
    trials=[(A.T, Y.T) for A, Y in COST_TRIALS],
    examples_are_rows=True,
    bug=lambda predicted, wanted: np.mean((predicted - wanted) ** 2),
    mistakes={
        "sizes read from the wrong axis: Here the examples are rows, so the outputs are the columns.":
            lambda predicted, wanted: len(wanted) / 2 * np.mean((predicted - wanted) ** 2),
        "only halved: The mean has also divided by the number of outputs, and E does not.":
            lambda predicted, wanted: np.mean((predicted - wanted) ** 2) / 2,
        "the half left out: The mean has no half in it.":
            lambda predicted, wanted: wanted.shape[1] * np.mean((predicted - wanted) ** 2),
    },
)
def my_mean_hunt(predicted: Array, wanted: Array) -> float:
    """The mean divides by n m, and E divides by 2 m. With n = 2 outputs those are the same, which is
    why the test passed. Multiply by n/2, and read n from axis 1, because the examples are rows.
    """
    n = wanted.shape[1]
    return n / 2 * np.mean((predicted - wanted) ** 2)
