"""Targets, and the cost of missing them."""

import numpy as np
from numpy.typing import ArrayLike

from helpers import inputs
from helpers.inputs import Array


def cost(A: ArrayLike, Y: ArrayLike) -> float:
    """E = 1/(2m) ||A - Y||_F^2, where A and Y are both (n^[L], m)."""
    A, Y = inputs.outputs_and_targets(A, Y)
    m = A.shape[1]
    return float(np.sum((A - Y) ** 2) / (2 * m))


def one_hot(labels: ArrayLike, n_classes: int) -> Array:
    """m class numbers -> Y, (n_classes, m). Column i is 0 but for a 1 in row labels[i]."""
    rows = inputs.labels(labels, n_classes)
    Y = np.zeros((int(n_classes), len(rows)))
    Y[rows, np.arange(len(rows))] = 1
    return Y
