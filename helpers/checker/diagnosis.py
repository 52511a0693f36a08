"""Name a mistake: first by making the same one, then by its general signs."""

from helpers.checker import errors, signs
from helpers.checker.exercise import Function
from helpers.checker.running import Evidence, Run, numbers
from helpers.inputs import Array


def diagnose(case: Evidence) -> list[str]:
    """What went wrong, as "a few words: advice" for each mistake that the evidence bears out."""
    failures = [r for r, ok in zip(case.runs, case.right()) if not ok]
    if found := signs.not_numbers(case):
        return [found]
    if case.exercise.probe and (found := case.exercise.probe(case.answer, failures[0].arguments)):
        return [found]
    if reproduced := reproduce(case):
        return reproduced
    if not case.exercise.parameters:
        return []  # a sign such as "twice too large" would give a prediction away
    general: list[Function] = [signs.sometimes_nothing, signs.only_sometimes]
    if any(r.got is not None for r in failures):
        general[1:1] = [signs.unsteady, signs.related, signs.part_wrong, signs.ignored_argument]
        general.append(signs.not_a_number)
    found = next(filter(None, (sign(case) for sign in general)), None)
    raised = next((r.error for r in failures if r.error), None)
    return [text for text in [found or (raised and errors.meaning(raised))] if text]


def reproduce(case: Evidence) -> list[str]:
    """The listed mistake that explains the most trials. One with no second fault is preferred."""
    best: tuple[tuple[int, int], list[str]] = ((0, 0), [])
    right = case.right()
    # Integers can bring out a second fault, which would hide the first. Failures come first.
    trials = [t for t, whole in enumerate(case.integer_trials()) if not whole]
    order = sorted(trials, key=lambda t: (right[t], case.runs[t].got is None))
    for text, make in case.exercise.mistakes.items():
        score, extra = _likeness(case, make, order, right)
        if score and (rank := (score, -len(extra))) > best[0]:
            best = rank, [*text.split(" | "), *extra]
    # The right answer in another form is a simpler account than any mistake in another form.
    return [] if best[0][1] and signs.related(case) else best[1]


def _likeness(
    case: Evidence, make: Function, order: list[int], right: list[bool]
) -> tuple[int, list[str]]:
    """How many trials this mistake explains, and any second fault that it needs to do so."""
    pairs: list[tuple[Run, Array, Array]] = []
    both_raise = same_error = 0
    telling = False
    for t in order:
        theirs = case.runs[t]
        try:
            ours = numbers(make(*theirs.arguments))
        except Exception as error:
            both_raise += theirs.error is not None
            same_error += str(theirs.error) == str(error)
            continue
        if theirs.got is None or ours is None:
            continue
        if not _could_match(theirs.got, ours):
            return 0, []
        pairs.append((theirs, theirs.got, ours))
        # Too many mistakes give all zeros, all ones or NaN for that to tell which it was.
        blank = not ours.any() or (ours == 1).all() or (ours != ours).all()
        telling |= not (blank or right[t] or case.same(ours, case.wanted[t]))
    score = len(pairs) + both_raise
    if all(case.same(got, ours) for _, got, ours in pairs):
        fails_alike = same_error > 1 and len(pairs) + same_error == len(order) and any(right)
        return (score, []) if telling or fails_alike or not case.exercise.parameters else (0, [])
    if telling and (form := signs.form_of([p[1:] for p in pairs], case.exercise.tolerance)):
        return score, [form]
    if telling and signs.factor(case, pairs):
        return score, ["a wrong factor as well: Then look at what you divide by."]
    return 0, []


def _could_match(got: Array, ours: Array) -> bool:
    """A quick way out: a second fault may move the entries or scale them, and nothing else."""
    if got.size != ours.size or not got.size:
        return False
    return not abs(abs(got).max() / abs(got).sum() - abs(ours).max() / abs(ours).sum()) > 0.01
