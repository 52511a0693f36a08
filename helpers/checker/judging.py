"""Judge an answer by what it does."""

from dataclasses import replace
from typing import Any

import numpy as np

from helpers.checker import errors, signs
from helpers.checker.diagnosis import diagnose
from helpers.checker.exercise import EXERCISES, Exercise
from helpers.checker.running import Evidence, Run, loops_over_examples, quietly, run
from helpers.checker.verdict import NOT_TRIED, NOT_YET, SOLVED, Progress, Verdict

LATEST: dict[str, str] = {}  # each exercise's status, the last time that this kernel checked it


def check(name: str, answer: Any) -> Verdict:
    """Judge `answer`: your function, or for a prediction your number or shape."""
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(f"There is no exercise {name!r}. The names are: {', '.join(EXERCISES)}.")
    LATEST.pop(name, None)  # an interrupted check must not leave an older pass standing
    try:
        with quietly():
            verdict = _judge(EXERCISES[name], answer)
    except KeyboardInterrupt as stop:
        report = [errors.locate(stop), "If it seemed endless, look for a loop that never finishes."]
        vars(stop)["_render_traceback_"] = lambda: report  # IPython shows this, and not our frames
        raise
    LATEST[name] = verdict.status
    return verdict


def progress(chapter: int) -> Progress:
    """Which of a chapter's exercises are solved, as of each one's latest check."""
    names = [name for name, exercise in EXERCISES.items() if exercise.chapter == chapter]
    if not names:
        chapters = sorted({exercise.chapter for exercise in EXERCISES.values()})
        raise ValueError(f"Chapter {chapter!r} has no exercises. Choose from {chapters}.")
    return Progress({name: LATEST.get(name, NOT_TRIED) for name in names})


def _judge(exercise: Exercise, answer: Any) -> Verdict:
    untouched = Verdict(exercise, NOT_TRIED, advice="Replace the `...` and run the cell again.")
    if answer is ...:
        return untouched
    if exercise.parameters and not callable(answer):
        advice = f"Pass `my_{exercise.name}` itself, with no brackets after it."
        return Verdict(exercise, NOT_YET, "not a function", advice)
    function = answer if exercise.parameters else lambda: answer
    runs = [run(function, arguments) for arguments in exercise.trials]
    if all(r.result is ... or isinstance(r.error, NotImplementedError) for r in runs):
        return replace(untouched, exhibits=_printed(runs))
    wanted = [np.asarray(exercise.solution(*trial), dtype=float) for trial in exercise.trials]
    case = Evidence(exercise, function, runs, wanted)
    right = case.right()
    found = _overwritten(case)
    if all(right):
        if exercise.no_loop and loops_over_examples(function, exercise.trials[-1]):
            found.append(
                "loops over the examples: The values are right, but Python still does work for "
                "each example. Let one matrix product treat all the columns at once."
            )
        return _named(
            Verdict(exercise, NOT_YET if found else SOLVED, exhibits=_printed(runs)), found
        )

    failed = [t for t, ok in enumerate(right) if not ok]
    if _bug_untouched(case):
        advice = "The bug is still there: any change so far has had no effect. This input shows it."
        exhibits = _exhibits(case, failed[0])
        return Verdict(exercise, NOT_TRIED, advice=advice, exhibits=exhibits)
    # Overwriting an integer array raises, which is the same mistake and not a second one.
    if not (found and all("Cannot cast" in str(runs[t].error) for t in failed)):
        found = diagnose(case) + found
    if not found:
        failed.sort(key=lambda t: len(repr(runs[t].arguments)))  # the easiest to try by hand
    # Show the error if that is what the advice is about. Otherwise a wrong number says more.
    explained = [t for t in failed if (e := runs[t].error) and errors.meaning(e) in found]
    valued = [
        t
        for t in failed
        if (got := runs[t].got) is not None and (found or got.shape != wanted[t].shape)
    ]
    t = [*explained, *valued, *(t for t in failed if not runs[t].error), *failed][0]
    verdict = Verdict(exercise, NOT_YET, None, _measure(case, t, found), _exhibits(case, t))
    return _named(verdict, found)


def _bug_untouched(case: Evidence) -> bool:
    if case.exercise.bug is None:
        return False
    planted = [run(case.exercise.bug, r.arguments) for r in case.runs]
    return all(case.same(r.got, p.got) or (r.error and p.error) for r, p in zip(case.runs, planted))


def _overwritten(case: Evidence) -> list[str]:
    places = sorted({place for r in case.runs for place in r.changed})
    names = " and ".join(case.exercise.parameters[place] for place in places)
    text = (
        f"changes its argument {names}: The caller's {names} is different after the call. `-=`, "
        "`+=`, `pop` and assigning to an entry all change the original, and `=` does not copy it."
    )
    return [text] if places else []


def _named(verdict: Verdict, found: list[str]) -> Verdict:
    names, advice = zip(*(text.split(": ", 1) for text in found)) if found else ((), ())
    words = " ".join(filter(None, [verdict.advice, *advice]))
    return replace(verdict, mistake="; ".join(names) or None, advice=words)


def _measure(case: Evidence, t: int, found: list[str]) -> str:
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
        return (
            f"Your result is {size}{f', and m is {m}' * bool(scale[1])}"
            + f", with {n} entries in each example" * bool(scale[2])
            + "."
        )
    return "" if found else "The shape is right, but the values are not. Try this input by hand."


def _exhibits(case: Evidence, t: int) -> dict[str, str]:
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
    return shown | _printed([failed, *case.runs])


def _text(value: Any) -> str:
    if callable(value):
        return value.__doc__ or "a function"
    return f"{float(value):.7g}" if np.ndim(value) == 0 else str(value)


def _assignment(name: str, value: Any) -> str:
    if isinstance(value, list) and isinstance(value[0], tuple):
        return "\n".join(
            _assignment(f"{letter}{l}", part)
            for l, layer in enumerate(value, start=1)
            for letter, part in zip("Wb", layer)
        )
    return f"{name} = " + _text(value).replace("\n", "\n" + " " * (len(name) + 3))


def _printed(runs: list[Run]) -> dict[str, str]:
    text = next((r.printed for r in runs if r.printed), "")
    return {"Your code printed (in one of the trials)": text.rstrip()} if text else {}
