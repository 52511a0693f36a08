import io

import numpy as np
import pandas as pd
import pytest

from helpers import agree, prepare

ROWS, LABELS = [[1, 10], [3, 30], [1, 30], [3, 10]], ["b", "a", "b", "a"]
FRAME = pd.DataFrame(ROWS, columns=["width", "mass"])
CSV = "width,mass\n1,10\n3,30\n1,30\n3,10\n"
TABLES = {
    "lists": ROWS,
    "uint8": np.array(ROWS, dtype=np.uint8),
    "numbers as text": [[f" {cell} " for cell in row] for row in ROWS],
    "frame": FRAME,
    "nullable frame": FRAME.astype("Int64"),
    "array with a header": np.genfromtxt(io.StringIO(CSV), delimiter=",", names=True),
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_kind_of_table_gives_the_same(table):
    data = prepare(table, LABELS)
    assert agree(data.X, [[-1, 1, -1, 1], [-1, 1, 1, -1]])
    assert agree(data.Y, [[0, 1, 0, 1], [1, 0, 1, 0]])
    assert agree(data.scale(table), data.X)
    assert agree(data.scale([4, 20]), [[2], [0]])


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([" b", "a ", "b", "a"], LABELS),
        (pd.Series(LABELS, dtype="category"), LABELS),
        (pd.DataFrame({"kind": LABELS}), LABELS),
        (["\u00e9", "a", "e\u0301", "a"], ["\u00e9", "a", "\u00e9", "a"]),
        ([10, 2, 10, 2], [10, 2, 10, 2]),
        ([0.5, 1.5, 0.5, 1.5], [0.5, 1.5, 0.5, 1.5]),
        ([True, False, True, False], [True, False, True, False]),
        (["None", "mild", "None", "mild"], ["None", "mild", "None", "mild"]),
    ],
)
def test_labels_come_back(labels, expected):
    data = prepare(ROWS, labels)
    assert data.labels(data.Y).tolist() == expected


def test_new_examples_are_matched_by_column_name():
    data = prepare(FRAME, LABELS)
    shuffled = FRAME.assign(note="text")[["note", "mass", "width"]]
    assert agree(data.scale(shuffled), data.X)
    assert agree(data.scale(shuffled.iloc[2]), data.X[:, [2]])
    with pytest.raises(ValueError, match="lacks the columns.*mass"):
        data.scale(FRAME[["width"]])


def test_a_constant_column_never_has_an_effect():
    data = prepare([[0.1, i] for i in range(7)], [0, 1] * 3 + [0])
    assert not data.X[0].any() and agree(data.scale([[1e6, 5]]), [[0], [1]])


def test_one_flat_feature():
    assert agree(prepare([1, 3], ["a", "b"]).scale([2, 4, 0]), [[0, 2, -2]])


def test_held_out_rows_keep_their_labels_and_play_no_part_in_the_scaling():
    data = prepare(np.arange(20.0), np.arange(20) % 3, held_out=0.25)
    assert data.X.shape == (1, 15) and agree(data.X.mean(), 0) and agree(data.X.std(), 1)
    seen, held = (np.rint(X * data.spread + data.mean)[0] for X in (data.X, data.X_held))
    assert sorted([*seen, *held]) == list(range(20))
    assert agree(held % 3, data.labels(data.Y_held)) and agree(seen % 3, data.labels(data.Y))


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, "", " ", "NA", "N/A", "?"])
def test_a_gap_is_refused_by_place_or_dropped_when_asked(gap):
    with pytest.raises(ValueError, match="Row 4, column 1 .* is a gap"):
        prepare([*ROWS, [5, gap]], [*LABELS, "a"])
    with pytest.raises(ValueError, match="label of row 4 .* is a gap"):
        prepare([*ROWS, [5, 5]], [*LABELS, gap])
    data = prepare([[5, gap], *ROWS, [5, 5]], ["c", *LABELS, gap], drop_gaps=True)
    assert data.dropped == [0, 5] and data.classes.tolist() == ["a", "b"]
    assert agree(data.X, prepare(ROWS, LABELS).X)


@pytest.mark.parametrize(
    ("table", "labels", "message"),
    [
        (FRAME.assign(sex=list("mfmf")), LABELS, "Row 0, column 'sex'.*'m'"),
        (FRAME.assign(day=pd.Timestamp("2020-01-01")), LABELS, "column 'day'"),
        (
            FRAME.replace(30, np.nan).set_axis([7, 8, 9, 10]),
            LABELS,
            r"1 \(index 8\), column 'mass'",
        ),
        (np.ma.masked_equal(ROWS, 30), LABELS, "Row 1, column 1.*gap"),
        ([["width", "mass"], *ROWS], ["kind", *LABELS], "header"),
        ([["1,5"], ["2"]], [0, 1], "decimals with a point"),
        ([[1, 2], [3]], [0, 1], "Row 1 .* has 1 values"),
        ([[1], [np.inf]], [0, 1], "not a finite number"),
        (np.transpose(ROWS), LABELS, "table.T"),
        ("flowers.csv", LABELS, "name of a file"),
        (FRAME, "kind", "not its name"),
        (FRAME, pd.Series(LABELS)[::-1], "different orders"),
        (ROWS, ["a", "b", "A", "b"], "row 2 .* 'A'.* 'a'"),
        (ROWS, ["1", "2", "1.0", "2"], "'1.0'.* '1'"),
        ([*ROWS, [8, 80]], [*LABELS, "Total"], "'Total', is the total"),
        (np.empty((4, 0)), LABELS, "delimiter"),
        (ROWS, ["a"] * 4, "1 different"),
        (ROWS, [1.2, 3.4, 5.6, 7.8], "measurements"),
        (np.arange(30), np.arange(30), "IDs"),
    ],
)
def test_a_refusal_names_the_cause(table, labels, message):
    with pytest.raises(ValueError, match=message):
        prepare(table, labels)
