"""From a table with examples as rows, as people keep them, to X and Y."""

from dataclasses import dataclass
from numbers import Real
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike

from helpers import inputs
from helpers.costs import one_hot
from helpers.inputs import Array

MOST_CLASSES = 1000
GAPS = {"", "na", "n/a", "#n/a", "nan", "<na>", "nat", "?", "--"}


@dataclass(frozen=True, eq=False)
class Prepared:
    X: Array  # (features, m), each row scaled to mean 0 and standard deviation 1
    Y: Array  # (classes, m), one-hot
    X_held: Array  # the held-out examples, scaled like X
    Y_held: Array
    classes: Array  # the label that each row of Y stands for
    dropped: list[int]  # the rows that were left out because of a gap
    mean: Array
    spread: Array  # infinite for a constant column, which then scales to 0 whatever it holds
    names: list[Any]

    def scale(self, table: Any) -> Array:
        """X for new examples, given as rows, scaled exactly as the training examples were."""
        if self.names and (names := _column_names(table)):
            if missing := [name for name in self.names if name not in names]:
                raise ValueError(f"The table lacks the columns {missing}. It needs {self.names}.")
            table = table[self.names]
        rows = _rows(table, flat_is_column=len(self.mean) == 1, keep_gaps=False)
        if rows.shape[1] != len(self.mean):
            raise ValueError(
                f"The table has shape {rows.shape}, but needs shape (m, {len(self.mean)}): a row "
                "for each example, with the same columns as the first table and no label."
            )
        return (rows.T - self.mean) / self.spread

    def labels(self, A: ArrayLike) -> Array:
        """For each column of outputs or targets, the class whose entry is largest."""
        A = inputs.finite(A, "A")
        if A.shape[:1] != self.classes.shape or A.ndim > 2:
            raise ValueError(
                f"A has shape {A.shape}, but needs shape ({len(self.classes)}, m). Pass the "
                "outputs of a network that has one output for each class."
            )
        return self.classes[A.argmax(axis=0)]


def prepare(table: Any, labels: Any, held_out: float = 0, drop_gaps: bool = False) -> Prepared:
    """`table` is an array, nested lists or a DataFrame, and `labels` holds each row's class.

    `held_out` is the share of the rows to set aside, chosen at random but the same each time.
    """
    rows, given = _rows(table, flat_is_column=True, keep_gaps=drop_gaps), _labels(labels, drop_gaps)
    _refuse_mismatch(table, labels, rows.shape, len(given))
    others = np.nansum(rows[:-1], axis=0)
    if (
        len(rows) > 4
        and others.any()
        and np.allclose(rows[-1], others)
        and given.count(given[-1]) == 1
    ):
        raise ValueError(f"The last row, {given[-1]!r}, is the total of the others. Leave it out.")
    gaps = np.logical_or(np.isnan(rows).any(axis=1), [label is None for label in given])
    rows = rows[~gaps]
    classes, Y = _targets(np.array([label for label, gap in zip(given, gaps) if not gap]))
    if not (isinstance(held_out, Real) and 0 <= float(held_out) <= 0.5):
        raise ValueError(f"held_out is {held_out!r}, but must be a share from 0 to 0.5.")
    held = np.random.default_rng(0).permutation(len(rows)) < held_out * len(rows)
    training = rows[~held]
    mean = training.mean(axis=0)[:, None]
    constant = np.ptp(training, axis=0) <= 1e-15 * np.abs(training).max(axis=0)
    spread = np.where(constant, np.inf, training.std(axis=0))[:, None]
    X = (rows.T - mean) / spread
    parts = X[:, ~held], Y[:, ~held], X[:, held], Y[:, held]
    return Prepared(
        *parts, classes, np.flatnonzero(gaps).tolist(), mean, spread, _column_names(table)
    )


def _refuse_mismatch(table: Any, labels: Any, shape: tuple[int, ...], m: int) -> None:
    if m != shape[0]:
        raise ValueError(
            f"The table has shape {shape} and there are {m} labels. It needs a row for each label."
            + " It looks transposed: use table.T." * (m == shape[1])
        )
    orders = [list(part.index) for part in (table, labels) if hasattr(part, "iloc")]
    if len(orders) == 2 and orders[0] != orders[1] and set(orders[0]) == set(orders[1]):
        raise ValueError(
            "The table and the labels have the same index in different orders, so it is not clear "
            "which label goes with which row. Use labels.loc[table.index]."
        )


def _targets(labels: Array) -> tuple[Array, Array]:
    classes, numbers = np.unique(labels, return_inverse=True)
    fractions = classes.dtype.kind == "f" and np.any(classes % 1)
    hardly_repeat = len(classes) > max(len(labels) / 2, 2 if fractions else 20)
    if hardly_repeat or not 2 <= len(classes) <= MOST_CLASSES:
        raise ValueError(
            f"The {len(labels)} labels take {len(classes)} different values. They must name from 2 "
            f"to {MOST_CLASSES} classes, and not be measurements or IDs. Check which column you "
            "passed."
        )
    return classes, one_hot(numbers, len(classes))


def _column_names(table: Any) -> list[Any]:
    """Those of a DataFrame, of one of its rows, or of an array that was read with its header."""
    if hasattr(table, "columns"):
        return list(table.columns)
    if hasattr(table, "iloc"):
        return [name for name in table.index if isinstance(name, str)]
    return list(getattr(getattr(table, "dtype", None), "names", None) or [])


def _number(cell: Any) -> float:
    """NaN for a gap, and infinity for anything else that cannot be used."""
    if cell is None or (isinstance(cell, str) and cell.strip().lower() in GAPS):
        return np.nan
    try:
        return float(cell)
    except (TypeError, ValueError):
        return np.nan if str(cell).lower() in GAPS else np.inf


def _rows(table: Any, flat_is_column: bool, keep_gaps: bool) -> Array:
    names = _column_names(table)
    if isinstance(table, np.ndarray | np.void) and (names or np.ma.is_masked(table)):
        table = table.tolist()
    plain = isinstance(table, np.ndarray) and table.dtype.kind in "biuf"
    cells = np.asarray(table, dtype=None if plain else object)
    if cells.ndim == 1 and (lengths := [np.size(row) for row in cells]) and np.ptp(lengths):
        i = next(i for i, length in enumerate(lengths) if length != lengths[0])
        raise ValueError(
            f"Row {i} (counting from 0) has {lengths[i]} values, but row 0 has {lengths[0]}. "
            "Every row needs a value in every column."
        )
    if cells.ndim not in (1, 2) or cells.size == 0:
        raise ValueError(
            f"The table has shape {cells.shape}, but needs shape (m, features), with at least one "
            "row and column. Pass the values, and not the name of a file. If you read them from "
            "a file, check its delimiter and the columns that you chose."
        )
    if cells.ndim == 1:
        cells = cells[:, None] if flat_is_column else cells[None]
    rows = (cells if plain else np.frompyfunc(_number, 1, 1)(cells)).astype(float)
    bad = np.argwhere(np.isinf(rows) if keep_gaps else ~np.isfinite(rows))
    if not bad.size:
        return rows
    i, k = bad[0]
    column = repr(names[k]) if len(names) == cells.shape[1] else k
    index = (
        f" (index {table.index[i]})" if hasattr(table, "columns") and table.index[i] != i else ""
    )
    where = f"Row {i}{index}, column {column} (counting from 0)"
    if np.isnan(rows[i, k]):
        raise ValueError(f"{where} is a gap. Fill it in, or leave that row out.")
    raise ValueError(
        f"{where} holds {str(cells[i, k])!r}, which is not a finite number. Skip a header row, "
        "write decimals with a point, and drop a text column or turn it into columns of 0 and 1."
    )


def _labels(labels: Any, keep_gaps: bool) -> list[Any]:
    """The labels as numbers or as tidy text, with None for a gap."""
    cells = np.asarray(labels.tolist() if np.ma.isMaskedArray(labels) else labels, dtype=object)
    if cells.ndim == 0 or cells.squeeze().ndim > 1:
        raise ValueError(
            f"The labels have shape {cells.shape}, but need shape (m,). Pass the column itself, "
            "with one label for each row, and not its name or one-hot rows."
        )
    values = [None if np.isnan(_number(cell)) else cell for cell in cells.flat]
    if None in values and not keep_gaps:
        row = values.index(None)
        raise ValueError(
            f"The label of row {row} (counting from 0) is a gap. Fill it in, or leave that row out."
        )
    if all(isinstance(value, Real | np.bool_ | None) for value in values):
        return values
    texts = [
        None if value is None else normalize("NFC", " ".join(str(value).split()))
        for value in values
    ]
    spellings: dict[object, str] = {}
    for text in filter(None, dict.fromkeys(texts)):
        first = spellings.setdefault(
            _number(text) if np.isfinite(_number(text)) else text.casefold(), text
        )
        if first != text:
            raise ValueError(
                f"The label of row {texts.index(text)} (counting from 0) is {text!r}, and an "
                f"earlier one is {first!r}. Spell them alike if they are one class, or rename one "
                "if they are two."
            )
    return texts
