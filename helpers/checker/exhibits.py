"""Choose a failing trial, and set it out for the student."""

from typing import Any

import numpy as np

from helpers.checker import errors, signs
from helpers.checker.exercise import is_layers
from helpers.checker.running import Evidence, Run


def clearest_failure(case: Evidence, failed: list[int], found: list[str]) -> int:
    """An error if the advice is about it. Otherwise a wrong number, which says more."""

    def rank(t: int) -> tuple[bool, bool, bool, int]:
        error, got = case.runs[t].error, case.runs[t].got
        explained = error is not None and errors.meaning(error) in found
        # With no name for the mistake, a wrong shape is the best clue, and then the least input.
        subtle = not found and got is not None and got.shape == case.wanted[t].shape
        return not explained, got is None, subtle, t if found else len(repr(case.runs[t].arguments))

    return min(failed, key=rank)


def measure(case: Evidence, t: int, found: list[str]) -> str:
    """What can be said of trial t with no theory of the cause."""
    got, want = case.runs[t].got, case.wanted[t]
    if not case.exercise.parameters:
        return "" if found else "Work through it once more, or open a hint."
    if got is None:
        return ""
    if got.shape != want.shape:
        needed = f"shape {want.shape}" if want.ndim else "a single number"
        return f"Your result has shape {got.shape}, where {needed} is wanted."
    scale = signs.factor(case, case.results())
    if scale and scale[0] > 0:
        ratio = np.abs(got).sum() / np.abs(want).sum()
        size = f"{ratio:.4g} times too large" if ratio > 1 else f"{1 / ratio:.4g} times too small"
        n, m = case.sizes(case.runs[t])
        size += f", and m is {m}" * bool(scale[1]) + f", with {n} entries in each example" * bool(
            scale[2]
        )
        return f"Your result is {size}."
    return "" if found else "The shape is right, but the values are not. Try this input by hand."


def exhibits_of(case: Evidence, t: int) -> dict[str, str]:
    failed, parameters = case.runs[t], case.exercise.parameters
    if not parameters:
        return {}
    with np.printoptions(precision=4, suppress=True, threshold=60, linewidth=70):
        shown = {"Given": "\n".join(map(_assignment, parameters, failed.arguments))}
        if failed.error:
            shown["Your code stopped at"] = errors.locate(failed.error)
        else:
            shown["You got"] = (
                repr(failed.result)[:500] if failed.got is None else _text(failed.got)
            )
            shown["Expected"] = _text(case.wanted[t])
    return shown | printed([failed, *case.runs])


def _text(value: Any) -> str:
    if callable(value):
        return value.__doc__ or "a function"
    return f"{float(value):.7g}" if np.ndim(value) == 0 else str(value)


def _assignment(name: str, value: Any) -> str:
    if is_layers(value):
        return "\n".join(
            _assignment(f"{letter}{l}", part)
            for l, layer in enumerate(value, start=1)
            for letter, part in zip("Wb", layer)
        )
    return f"{name} = " + _text(value).replace("\n", "\n" + " " * (len(name) + 3))


def printed(runs: list[Run]) -> dict[str, str]:
    text = next((r.printed for r in runs if r.printed), "")
    return {"Your code printed (in one of the trials)": text.rstrip()} if text else {}
