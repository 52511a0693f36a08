"""General signs, which catch the mistakes that nobody listed.

Each gives "a few words: advice" or None, and speaks only if every trial bears it out.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from helpers.checker.exercise import is_layers
from helpers.checker.running import Evidence, Run, numbers, run, same
from helpers.inputs import Array


def factor(
    case: Evidence, results: Sequence[tuple[Run, Array, Array]]
) -> tuple[float, int, int] | None:
    """(c, i, j), if got = c m^i n^j wanted in each (run, got, wanted) and that is not 1."""
    ratios, sizes = [], []
    for trial, got, want in results:
        if got.shape != want.shape:
            return None
        if want.any():
            ratio = np.sum(got * want) / np.sum(want**2)
            if not (ratio and np.isfinite(ratio) and same(got / ratio, want)):
                return None
            ratios.append(ratio)
            sizes.append(case.sizes(trial))
    if len(ratios) < 3:
        return None
    n, m = np.array(sizes, dtype=float).T
    for i, j in product((0, 1, -1, 2, -2), repeat=2):
        c = ratios / (m**i * n**j)
        if same(c / c[0], np.ones(len(c))):
            return None if (i, j) == (0, 0) and same(c[0], 1.0) else (c[0], i, j)
    return None


def factor_in_words(c: float, i: int, j: int) -> str:
    if (i, j) == (0, 0) and same(c, -1.0):
        return "wrong sign: Every entry has the right size and the opposite sign."
    exact = Fraction(c).limit_denominator(1000)
    top, bottom = exact.as_integer_ratio() if same(float(exact) / c, 1.0) else (f"{c:.3g}", 1)
    above, below = (
        " ".join([str(k)] * (k != 1) + ["m"] * (sign * i) + ["n"] * (sign * j)) or "1"
        for k, sign in [(top, 1), (bottom, -1)]
    )
    times = above if below == "1" else f"{above}/({below})" if " " in below else f"{above}/{below}"
    if i == 1 and j == 0 and same(1 / c, np.round(1 / c)) and 1 / c > 2.5:
        return (
            f"divides by a fixed number in place of m: Your result is always {times} times the "
            "right one. Read m from the arguments, not from a number or a variable of the notebook."
        )
    return (
        f"off by a factor of {times}: Your result is always {times} times the right one"
        f"{', for m examples' * bool(i)}{', where each example has n entries' * bool(j)}. "
        "Look at what you multiply and divide by, and at the brackets."
    )


# How a result can hold the wanted numbers in another form: (got, wanted) -> got, put right.
FORMS: dict[str, Callable[[Array, Array], Any]] = {
    "an array in place of a number: The value is inside an array. Take it out, or sum it.":
        lambda got, want: got.item() if want.ndim == 0 else None,
    "transposed: Rows and columns are swapped. Check what a row should stand for, and what a column.":
        lambda got, want: got.T,
    "flat result: The entries are laid out in one flat run. Keep two axes, so that a column has shape (n, 1).":
        lambda got, want: got.reshape(want.shape, order="F") if got.ndim == 1 else None,
    "a list of columns, not joined: Returning the list, or `np.array` of it, adds an axis. `np.hstack` sets columns side by side.":
        lambda got, want: got.squeeze(2).T,
    "an extra axis: The entries are wrapped in one level of brackets too many.":
        lambda got, want: got.reshape(want.shape) if got.ndim > want.ndim else None,
    "joined end to end: The examples are strung into one long row or column. Each needs a column of its own.":
        lambda got, want: got.reshape(want.shape, order="F") if 1 in got.shape else None,
    "wrong shape: The entries are in the right order, but the array has another shape.":
        lambda got, want: got.reshape(want.shape),
}  # fmt: skip

# Other relations between a result and the wanted one.
RELATIONS: dict[str, Callable[[Array, Array], Any]] = {
    "result is empty: Nothing was added to it. `np.append` and `np.hstack` give a new array, which must be kept.":
        lambda got, want: got.size == 0,
    "result is all ones: Either it starts from ones, or its rows or columns are one shared list, as `[row] * n` makes them.":
        lambda got, want: np.all(got == 1),
    "examples in reverse order: The first example's column has ended up last.":
        lambda got, want: same(got[:, ::-1], want),
    "entries scrambled: The right numbers are in the wrong places. `reshape` refills row by row; it does not transpose.":
        lambda got, want: want.ndim == 2 and same(got.ravel(), want.T.ravel()),
    "result is all zeros: Either nothing is stored in what you return (`==` for `=`, or another array), or fractions are cut off (an integer array, or `//`), or missing brackets make two terms cancel.":
        lambda got, want: got.size > 0 and not got.any(),
    "rounded to 0 or 1: Give the activation itself, not a yes or a no.":
        lambda got, want: same(got, 1.0 * (want > 0.5)) or same(got, 1.0 * (want >= 0.5)),
    "result rounded: Give the full number. Round only when you print.":
        lambda got, want: any(same(got, want.round(k), 1e-12) for k in range(7)),
    "gives 1 minus the answer: Look for a sign that is the wrong way round.":
        lambda got, want: same(1 - got, want),
    "square root of the answer: A norm has a square root in it, and the formula squares it away.":
        lambda got, want: same(got**2, want),
    "entries added or averaged: You reduce the results to fewer numbers, but each one is wanted.":
        lambda got, want: got.size < want.size and any(same(got.squeeze(), f(want, axis).squeeze()) for f in (np.sum, np.mean) for axis in (None, 0, -1)) or same(got.ravel(), want.ravel()),
    "gives the class in place of the outputs: The outputs themselves are wanted, not the place of the largest.":
        lambda got, want: same(got.ravel(), want.argmax(axis=0)) and got.ndim < 2,
    "gives every step: Only the last value is wanted, not the list of them all.":
        lambda got, want: same(got[-1], want),
}  # fmt: skip


def holds(test: Callable[..., Any], *arguments: Any) -> bool:
    try:
        return bool(test(*arguments))
    except (ValueError, IndexError, TypeError):  # the shapes rule this relation out
        return False


def form_of(pairs: Sequence[tuple[Array, Array]], tolerance: float) -> str | None:
    for text, mend in FORMS.items():
        if all(
            same(got, want, tolerance)
            or holds(lambda g, w, mend=mend: same(mend(g, w), w, tolerance), got, want)
            for got, want in pairs
        ):
            return text
    return None


def not_numbers(case: Evidence) -> str | None:
    returned = [(r, want) for r, want in zip(case.runs, case.wanted) if not r.error]
    if returned and all(r.result is None for r, _ in returned):
        if any(r.printed for r, _ in returned):
            return "no return: Your function prints, but gives nothing back. End it with `return`."
        return "no return: Your function gives back None. It must end with `return` and a value."
    for r, want in returned:
        several = isinstance(r.result, tuple | dict) or (
            isinstance(r.result, list) and r.got is None
        )
        parts = r.result.values() if isinstance(r.result, dict) else r.result
        if several and any(case.same(numbers(part), want) for part in parts):
            return "returns several things: The answer is among them. Return it alone."
    for r, _ in returned:
        if callable(r.result):
            return "gives a function: It was never called. Put round brackets after its name."
        if r.got is None and r.result is not None:
            kind = type(r.result).__name__
            return f"result is not numbers: It is a {kind}, but one number or one array is wanted."
    return None


def unsteady(case: Evidence) -> str | None:
    for first, got, _ in case.results()[:2]:
        again = run(case.answer, first.arguments).got
        # np.empty leaves other rubbish each time, in entries that `part_wrong` will point at.
        if again is not None and not same(again, got, 1e-12) and not part_wrong(case):
            return (
                "result changes from call to call: The same input gave two results. Look for "
                "random numbers, or a list or total that lives outside the function."
            )
    return None


def related(case: Evidence) -> str | None:
    results = case.results()
    pairs = [(got, want) for _, got, want in results]
    if form := form_of(pairs, case.exercise.tolerance):
        return form
    for place, name in enumerate(case.exercise.parameters):
        if all(same(got, numbers(r.arguments[place])) for r, got, _ in results):
            return f"gives back {name} unchanged: What you work out is not what you return."
    if found := factor(case, results):
        return factor_in_words(*found)
    for text, test in RELATIONS.items():
        if all(holds(test, *pair) for pair in pairs):
            return text
    if len(pairs) > 2 and all(got.shape == want.shape for got, want in pairs):
        gaps = np.concatenate([(got - want).ravel() for got, want in pairs])
        if np.ptp(gaps) < 1e-9:
            return f"off by {gaps[0]:+.3g}: Look for a total that does not start at 0, or a stray term."
    return None


def part_wrong(case: Evidence) -> str | None:
    """Some rows or columns are right, and the same ones each time."""
    patterns = {
        "only the first {} is worked out: Is `return` inside the loop, or does an index never move?": lambda n: [0],
        "only the last {} is worked out: Is the line that stores a result outside the loop, or does each turn overwrite the one before?": lambda n: [n - 1],
        "the last {} is missed: `range(n)` already stops at n - 1.": lambda n: list(range(n - 1)),
        "the first {} is missed: Python counts from 0.": lambda n: list(range(1, n)),
    }  # fmt: skip
    for (axis, word), (text, kept) in product([(1, "column"), (0, "row")], patterns.items()):

        def fits(got: Array, want: Array, axis: int = axis, kept: Any = kept) -> bool:
            places = kept(want.shape[axis])
            if got.shape != want.shape:
                part = want.take(places, axis)
                return same(got.squeeze(), part.squeeze()) or same(got.ravel(), part.ravel())
            slices = zip(np.moveaxis(got, axis, 0), np.moveaxis(want, axis, 0))
            return [i for i, pair in enumerate(slices) if same(*pair)] == places

        big = [(g, w) for _, g, w in case.results() if w.ndim == 2 and w.shape[axis] > 1]
        if len(big) > 1 and all(fits(*pair) for pair in big):
            return text.format(word)
    results = [(g, w) for _, g, w in case.results() if g.ndim == w.ndim == 2 and g.size]
    for axis, word in [(1, "column"), (0, "row")]:
        if len(results) > 1 and all(same(np.delete(g, 0, axis), w) for g, w in results):
            return f"an extra first {word}: The array that you start from stays in the result."
    return None


def _altered(value: Any) -> Iterator[tuple[str, Any]]:
    """Other values for an argument, each with words for the part that differs."""
    if is_layers(value):
        yield "", [(W + 0.3, b - 0.4) for W, b in value]
        yield "the biases in ", [(W, b - 0.4) for W, b in value]
        yield "the weights in ", [(W + 0.3, b) for W, b in value]
    elif isinstance(value, list):
        yield "", [entry + 1 for entry in value]
    elif callable(value):
        yield "", lambda p: 1.5 * value(p)
    elif np.asarray(value).dtype.kind == "f":
        yield "", value * 0.7 + 0.2
    else:
        yield "", value + 1 if np.ndim(value) == 0 else np.roll(value, 1)


def ignored_argument(case: Evidence) -> str | None:
    ignored = []
    for place, name in enumerate(case.exercise.parameters):
        effects: dict[str, list[bool]] = {}
        for first, got, want in case.results()[:4]:
            for part, value in _altered(first.arguments[place]):
                arguments = (*first.arguments[:place], value, *first.arguments[place + 1 :])
                moved = run(case.exercise.solution, arguments).got
                if (
                    moved is not None
                    and not same(moved, want)
                    and np.isfinite(got).all()
                    and got.ndim >= want.ndim
                ):
                    idle = np.array_equal(run(case.answer, arguments).got, got)  # type: ignore[arg-type]
                    effects.setdefault(part + name, []).append(idle)
        ignored += [part for part, idle in effects.items() if all(idle)][:1]
    if not ignored:
        return None
    names = " and ".join(ignored)
    return (
        f"{names} {'has' if names.isidentifier() else 'have'} no effect: Changing {names} does not "
        "change your result. It is left out, or a fixed number or a variable of the notebook "
        "stands in its place."
    )


def _circumstances(case: Evidence, trial: Run) -> dict[str, Any]:
    arguments = trial.arguments
    layers = [a for a in arguments if is_layers(a)]
    arrays = [a for a in arguments if isinstance(a, np.ndarray)]
    facts: dict[str, Any] = {}
    if arrays and arrays[0].ndim:
        facts[f"{'rows' if arrays[0].ndim > 1 else 'entries'} in the first array"] = len(arrays[0])
    if any(a.ndim == 2 for a in arrays):
        facts["examples"] = case.sizes(trial)[1]
    return facts | ({"layers": len(layers[0])} if layers else {})


def only_sometimes(case: Evidence) -> str | None:
    """The trials that fail have something in common that those that pass do not."""
    right = case.right()
    if all(whole or ok for whole, ok in zip(case.integer_trials(), right)):
        return (
            "fails on integer arrays: An array made from integers stays integer, and cuts off "
            "every fraction put into it. `np.zeros_like` and `.copy()` keep the type; "
            "`np.zeros(shape)` gives floats."
        )
    facts = [_circumstances(case, r) for r in case.runs]
    for what in ("layers", "examples", *facts[0]):
        good = {fact.get(what, 0) for fact, ok in zip(facts, right) if ok}
        bad = {fact.get(what, 0) for fact, ok in zip(facts, right) if not ok}
        if (
            sum(right) > 1
            and len(bad) > 1
            and not good & bad
            and (len(good) == 1 or max(good) < min(bad))
        ):
            return (
                f"right only when the number of {what} is {max(good)}{' or fewer' * (len(good) > 1)}: "
                "Your code takes that for granted. It must work for any number."
            )
    return None


def sometimes_nothing(case: Evidence) -> str | None:
    if any(r.result is None and not r.error for r in case.runs):
        return "no return on some inputs: One path through your function never reaches `return`."
    return None


def not_a_number(case: Evidence) -> str | None:
    if any(not np.isfinite(got).all() for _, got, _ in case.results()):
        return (
            "NaN or infinity: Look for 0/0, for inf/inf after `np.exp` of a large number, or for "
            "the root or logarithm of a negative number."
        )
    return None
