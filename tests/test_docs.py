import re
from pathlib import Path

import numpy as np

import helpers
from helpers.checker.exercise import EXERCISES, exercise
from helpers.explorers import Explorer
from helpers.explorers.explorer import View
from helpers.inputs import Array

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def examples(name):
    return re.findall(r"```python\n(.*?)```", page(name), re.DOTALL)


def test_the_reference_has_every_name_and_its_example_holds():
    for name in {*helpers.__all__} - {"exercises"}:
        assert f"`{name}" in page("reference")
    for name, declared in EXERCISES.items():
        call = f"({', '.join(declared.parameters)})" * bool(declared.parameters)
        assert f"`{name}{call}`" in page("reference")
    exec(*examples("reference"), {"helpers": helpers})


def test_the_example_exercise_works(monkeypatch):
    monkeypatch.setitem(EXERCISES, "relu", None)  # so that it is removed afterwards
    exec(examples("contributing")[0], {"exercise": exercise, "np": np, "Array": Array})
    assert helpers.check("relu", lambda z: z * (z > 0)).passed
    assert helpers.check("relu", lambda z: np.sqrt(z * z)).mistake == "absolute value"


def test_the_example_explorer_works():
    *definitions, last = examples("contributing")[1].strip().splitlines()
    names = {}
    exec("\n".join(definitions), names)
    explorer = eval(last, names)
    assert isinstance(explorer, Explorer)
    view = View(explorer)
    before = view.tiles[0].value
    view.controls["w"].value = 2
    assert view.tiles[0].value != before and "0.50" in view.readout.value
