import _thread
import sys

import numpy as np
import pytest
from answers import RIGHT, WRONG, answer

from helpers import check, progress, sigmoid
from helpers.checker.exercise import EXERCISES
from helpers.checker.running import quietly, run, same


@pytest.mark.parametrize("case", WRONG, ids=[f"{case[0]}: {case[1]}" for case in WRONG])
def test_a_wrong_answer_fails_and_is_named(case):
    name, words, *edits = case
    verdict = check(name, answer(name, *edits))
    assert verdict.passed is False and words in verdict.mistake


@pytest.mark.parametrize(("name", "right"), RIGHT)
def test_a_right_answer_passes(name, right):
    verdict = check(name, right)
    assert verdict.passed is True and verdict.mistake is None, verdict


@pytest.mark.parametrize("name", EXERCISES)
def test_no_listed_mistake_gets_the_name_of_one_that_behaves_differently(name):
    declared = EXERCISES[name]

    def results(function):
        with quietly():
            return [run(function, trial).got for trial in declared.trials]

    def alike(first, second):
        with quietly():
            return all(a is None or b is None or same(a, b, 0.01) for a, b in zip(first, second))

    listed = {text: results(make) for text, make in declared.mistakes.items()}
    for text, make in declared.mistakes.items():
        verdict = check(name, make if declared.parameters else make())
        if not alike(listed[text], results(declared.solution)):
            assert not verdict.passed and (verdict.mistake or verdict.status == "not tried yet")
            named = [t for t in listed if verdict.mistake == t.split(": ")[0] and " | " not in t]
            assert not named or any(alike(listed[text], listed[t]) for t in named), text


def test_an_unheard_of_mistake_is_not_given_a_name():
    verdict = check("layer", lambda W, b, X: np.cos(W @ X + 3 * b) ** 2)
    assert not verdict.passed and verdict.mistake is None
    assert list(verdict.exhibits) == ["Given", "You got", "Expected"]
    assert verdict.exhibits["Given"].count("\n") < 6  # a small trial, and not just any


def test_a_factor_is_put_in_terms_of_m():
    assert "25 times too large, and m is 5" in str(
        check("cost", answer("cost", "(2 * m)", "2 * m"))
    )
    as_rows = check("mean_hunt", answer("mean_hunt", "/ 2", "/ 2 * len(P)"))
    assert "5 times too large, and m is 5" in str(as_rows)


def test_untouched_answers_are_calm():
    for name, untouched in [
        ("cost", lambda A, Y: ...),
        ("pair_cost", ...),
        ("axis_hunt", EXERCISES["axis_hunt"].bug),
    ]:
        verdict = check(name, untouched)
        assert (verdict.passed, verdict.mistake) == (False, None)
        assert "not tried yet" in str(verdict)


def test_a_wrong_prediction_does_not_give_the_answer_away():
    assert "13" not in str(check("pair_cost", 0.39))
    assert check("weight_shape", (7, 3)).mistake == "rows and columns swapped"


def test_an_error_shows_the_students_line_and_shapes_and_none_of_ours():
    def mine(W, b, X):
        wide = np.ones((9, 9))
        return sigmoid(np.hstack([W, wide]))

    text = str(check("layer", mine))
    assert "return sigmoid(np.hstack([W, wide]))" in text
    assert "W has shape (2, 2)" in text and "wide has shape (9, 9)" in text
    assert "helpers" not in text and "Traceback" not in text


def test_exit_does_not_end_the_kernel():
    assert "SystemExit" in str(check("sigmoid", lambda z: sys.exit()))


def test_an_endless_loop_can_be_interrupted_and_its_printing_survives(capsys):
    def endless(z):
        for turn in range(10**9):
            print("again")
            if turn == 10_000:
                _thread.interrupt_main()

    check("sigmoid", sigmoid)
    with pytest.raises(KeyboardInterrupt) as stop:
        check("sigmoid", endless)
    assert "_thread.interrupt_main()" in stop.value._render_traceback_()[0]
    assert 100 < capsys.readouterr().out.count("again") < 1000
    assert progress(1).statuses["sigmoid"] == "not tried yet"


@pytest.mark.parametrize("offset", [0, 1])
def test_printing_is_shown_once_and_as_text(offset, capsys):
    def chatty(z):
        print("<img src=x>")
        return sigmoid(z) + offset

    verdict = check("sigmoid", chatty)
    assert (capsys.readouterr().out + str(verdict)).count("<img src=x>") == 1
    assert "<img" not in verdict._repr_html_() and "&lt;img src=x&gt;" in verdict._repr_html_()


def test_an_error_message_and_a_result_stay_text():
    for function in (lambda z: {}["<script>"], lambda z: "<script>"):
        assert "&lt;script&gt;" in check("sigmoid", function)._repr_html_()


def test_the_solution_is_hidden_until_asked_for():
    verdict = check("cost", lambda A, Y: 1.0)
    shown, hidden = verdict._repr_html_().split("<details>")
    assert "(2 * m)" in hidden and "(2 * m)" not in shown + str(verdict)


def test_a_misspelt_name_lists_the_right_ones():
    with pytest.raises(ValueError, match="'sigmod'.*sigmoid, neuron"):
        check("sigmod", sigmoid)


def test_a_result_in_place_of_a_function():
    assert check("sigmoid", sigmoid(1)).mistake == "not a function"


def test_progress_follows_the_latest_check():
    check("stack", np.column_stack)
    assert progress(2).statuses["stack"] == "solved"
    check("stack", np.array)
    assert "✗ stack: not right yet" in repr(progress(2))


def test_a_careful_step_that_gives_up_fails():
    def gives_up(E, gradient, p, rate):
        tries = [p - rate / 2**k * gradient(p) for k in range(20)]
        return next((q for q in tries if E(q) <= E(p)), tries[-1])

    assert not check("careful_step", gives_up).passed
