"""From a table with examples as rows, as people keep them, to X and Y."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers import inputs
from helpers.costs import one_hot
from helpers.inputs import Array

MOST_CLASSES = 1000
GAPS = {"", "na", "n/a", "nan", "<na>", "nat", "none", "null", "?", "--"}


@dataclass(frozen=True, eq=False)
class Prepared:
    X: Array  # (features, m), each row scaled to mean 0 and standard deviation 1
    Y: Array  # (classes, m), one-hot
    classes: Array  # the label that each row of Y stands for
    mean: Array
    spread: Array  # infinite for a constant column, which then scales to 0 whatever it holds
    names: list[Any] | None

    def scale(self, table: Any) -> Array:
        """X for new examples, given as rows, scaled exactly as the first table was."""
        if self.names and (names := _names(table)):
            if missing := [name for name in self.names if name not in names]:
                raise ValueError(f"The table lacks the columns {missing}. It needs {self.names}.")
            table = table[self.names]
        rows = _rows(table, flat_is_column=len(self.mean) == 1)
        if rows.shape[1] != len(self.mean):
            raise ValueError(
                f"The table has shape {rows.shape}, but needs shape (m, {len(self.mean)}): a row "
                "for each example, with the same columns as the first table and no label."
            )
        return (rows.T - self.mean) / self.spread

    def labels(self, A: ArrayLike) -> Array:
        """For each column of outputs, the class whose output is largest."""
        A = inputs.finite(A, "A")
        if A.shape[:1] != self.classes.shape or A.ndim > 2:
            raise ValueError(
                f"A has shape {A.shape}, but needs shape ({len(self.classes)}, m). Pass the outputs "
                "of a network that has one output for each class."
            )
        return self.classes[A.argmax(axis=0)]


def prepare(table: Any, labels: Any) -> Prepared:
    """`table` is an array, nested lists or a DataFrame. `labels` holds each row's class."""
    rows, given = _rows(table, flat_is_column=True), _labels(labels)
    if len(given) != len(rows):
        turned = " It looks transposed: use table.T." if len(given) == rows.shape[1] else ""
        raise ValueError(
            f"The table has shape {rows.shape} and there are {len(given)} labels. It needs a row "
            f"for each label.{turned}"
        )
    order = [list(part.index) for part in (table, labels) if hasattr(part, "iloc")]
    if len(order) == 2 and order[0] != order[1] and set(order[0]) == set(order[1]):
        raise ValueError(
            "The table and the labels have the same index in different orders, so it is not clear "
            "which label goes with which row. Use labels.loc[table.index]."
        )
    classes, numbers = np.unique(given, return_inverse=True)
    fractions = classes.dtype.kind == "f" and np.any(classes % 1) and len(classes) > len(given) / 2
    if fractions or not 2 <= len(classes) <= MOST_CLASSES:
        raise ValueError(
            f"The {len(given)} labels take {len(classes)} different values. They must name from 2 "
            f"to {MOST_CLASSES} classes, and not be measurements. Check which column you passed."
        )
    mean = rows.mean(axis=0)[:, None]
    constant = np.ptp(rows, axis=0) <= 1e-15 * np.abs(rows).max(axis=0)
    spread = np.where(constant, np.inf, rows.std(axis=0))[:, None]
    X = np.ascontiguousarray((rows.T - mean) / spread)
    return Prepared(X, one_hot(numbers, len(classes)), classes, mean, spread, _names(table))


def _names(table: Any) -> list[Any] | None:
    """The column names of a DataFrame, of one of its rows, or of an array read with a header."""
    if hasattr(table, "iloc"):
        return list(table.columns if table.ndim == 2 else table.index) if table.ndim == 2 or table.index.dtype.kind == "O" else None
    return list(getattr(getattr(table, "dtype", None), "names", None) or []) or None


def _rows(table: Any, flat_is_column: bool) -> Array:
    names = _names(table)
    if isinstance(table, np.ndarray) and (names or np.ma.is_masked(table)):
        table = table.tolist()
    plain = isinstance(table, np.ndarray) and table.dtype.kind in "biuf"
    cells = np.asarray(table, dtype=None if plain else object)
    if cells.ndim == 1 and cells.size and isinstance(cells[0], list | tuple | np.ndarray):
        i = next(i for i, row in enumerate(cells) if np.size(row) != np.size(cells[0]))
        raise ValueError(
            f"Row {i} (counting from 0) has {np.size(cells[i])} values, but row 0 has "
            f"{np.size(cells[0])}. Every row needs a value in every column."
        )
    if cells.ndim not in (1, 2) or cells.size == 0:
        raise ValueError(
            f"The table has shape {cells.shape}, but needs shape (m, features), with at least one "
            "row. Read a file first, with np.loadtxt or pandas.read_csv, and pass what that gives."
        )
    if cells.ndim == 1:
        cells = cells[:, None] if flat_is_column else cells[None]
    try:
        rows = cells.astype(float)
        if np.isfinite(rows).all():
            return rows
    except (TypeError, ValueError):
        pass
    i, k = next(place for place in np.ndindex(cells.shape) if not _is_number(cells[place]))
    column = repr(names[k]) if names and len(names) == cells.shape[1] else k
    row = f" (index {table.index[i]})" if hasattr(table, "columns") and table.index[i] != i else ""
    where = f"Row {i}{row}, column {column} (counting from 0)"
    if str(cells[i, k]).strip().lower() in GAPS:
        raise ValueError(f"{where} is a gap. Fill it in, or drop that row.")
    raise ValueError(
        f"{where} holds {str(cells[i, k])!r}, which is not a finite number. Skip a header row, "
        "write decimals with a point, and drop a text column or turn it into columns of 0 and 1."
    )


def _is_number(cell: Any) -> bool:
    try:
        return bool(np.isfinite(float(cell)))
    except (TypeError, ValueError):
        return False


def _labels(labels: Any) -> Array:
    cells = np.asarray(labels.tolist() if np.ma.isMaskedArray(labels) else labels, dtype=object)
    if cells.ndim == 0 or cells.squeeze().ndim > 1:
        raise ValueError(
            f"The labels have shape {cells.shape}, but need shape (m,). Pass the column itself, "
            "with one label for each row, and not its name or one-hot rows."
        )
    values: Sequence[Any] = cells.ravel().tolist()
    texts = [" ".join(str(value).split()) for value in values]
    for i, (value, text) in enumerate(zip(values, texts)):
        # "None" and "null" are fair names for a class, so as text they are not gaps.
        if value is None or text.lower() in GAPS - {"none", "null"}:
            raise ValueError(f"The label of row {i} (counting from 0) is a gap. Fill it or drop it.")
    if all(isinstance(value, Real | np.bool_) for value in values):
        return np.array(values)
    spellings: dict[object, str] = {}
    for i, text in enumerate(texts):
        first = spellings.setdefault(float(text) if _is_number(text) else text.casefold(), text)
        if first != text:
            raise ValueError(
                f"The label of row {i} (counting from 0) is {text!r}, and an earlier one is "
                f"{first!r}. Spell them alike if they are one class, or rename one if they are two."
            )
    return np.array(texts)
