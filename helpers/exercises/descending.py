"""The exercises of chapter 4."""
# fmt: off

from functools import reduce

import numpy as np

from helpers.checker.exercise import Function, exercise
from helpers.exercises.nudging import watch_nudges
from helpers.exercises.trials import values
from helpers.inputs import Array


def hills(p: Array) -> float:
    """exp(p[0]) - 2 exp(p[1]) + 3 exp(p[2]) - ... + sum(p)^2 / 20"""
    k = np.arange(len(p))
    return np.sum((-1) ** k * (k + 1) * np.exp(p)) + np.sum(p) ** 2 / 20


POINTS = [np.array(p) for p in ([0.5, -0.3], [0.7], [0.4, 0.9, -0.2], [0.6, 0.0, 1.2, 0.3])]
# The first slope is positive, which tells a reversed difference from a dropped sign.
SLOPE_TRIALS = [(hills, POINTS[k], j) for k, j in [(0, 0), (0, 1), (1, 0), (2, 2), (2, 1), (3, 1), (3, 2)]]
ANY_SOUND_DIFFERENCE = 0.01  # passes a one-sided nudge of 0.01, and fails one of 0.1


@exercise(chapter=4, trials=SLOPE_TRIALS, tolerance=ANY_SOUND_DIFFERENCE, probe=watch_nudges)
def my_slope(E: Function, p: Array, j: int) -> float:
    """The nudge is a vector of zeros with h in place j, so `p + nudge` is a new array and p is left
    alone. The two points are 2h apart, and the brackets keep the whole of that under the line.
    """
    h = 1e-5
    nudge = np.zeros(len(p))
    nudge[j] = h
    return (E(p + nudge) - E(p - nudge)) / (2 * h)


@exercise(
    chapter=4,
    trials=[(hills, p) for p in POINTS],
    tolerance=ANY_SOUND_DIFFERENCE,
    bug=lambda E, p: np.zeros(len(p)),
    mistakes={"nudges pile up: Each entry needs a fresh copy of p.":
              lambda E, p: np.cumsum([my_slope(E, p, j) for j in range(len(p))])},
)
def my_gradient_hunt(E: Function, p: Array) -> Array:
    """`nudged = p` made a second name for the same array. The nudge moved p too, so the two costs
    were equal and every slope was 0. `p.copy()` makes a new array, and it has to be made afresh
    for each entry.
    """
    h = 1e-6
    slopes = np.zeros(len(p))
    for j in range(len(p)):
        nudged = p.copy()
        nudged[j] += h
        slopes[j] = (E(nudged) - E(p)) / h
    return slopes


@exercise(chapter=4, mistakes={
    "steps uphill: The gradient points up, so subtract it.": lambda: (1.4, 1.8),
    "rate left out: Multiply the gradient by the rate first.": lambda: (-3, 4),
    "a sign is lost: Subtracting a negative slope makes that parameter larger.": lambda: (0.6, 1.8),
    "that is the rate times the gradient: Subtract it from where you were.": lambda: (0.4, -0.2),
    "that is the step alone: Add it to where you were.": lambda: (-0.4, 0.2),
})
def my_next_p() -> tuple[float, float]:
    """Each parameter moves against its own slope, by a tenth of it. The first falls to 0.6. The
    second has a negative slope, so it rises, to 2.2.
    """
    return (1 - 0.1 * 4, 2 - 0.1 * -2)


def uphill(p: Array) -> Array:
    """2 p + sin(sum(p))"""
    return 2 * p + np.sin(np.sum(p))


def repeat(move: Function) -> Function:
    """A descent whose every step is `move(p, slopes, rate)`."""
    return lambda gradient, p, rate, steps: reduce(lambda q, _: move(q, gradient(q), rate), range(steps), p)


@exercise(
    chapter=4,
    trials=[(uphill, values(0, n), rate, steps) for n, rate, steps in
            [(2, 0.1, 2), (1, 0.2, 1), (3, 0.05, 3), (2, 0.02, 5), (4, 0.01, 12), (3, 0.001, 40), (2, 0.1, 0)]],
    mistakes={
        **{text: repeat(move) for text, move in {
            "steps uphill: The gradient points the way that E rises.": lambda p, g, rate: p + rate * g,
            "rate left out: The gradient is scaled before it is subtracted.": lambda p, g, rate: p - g,
            "divides by the rate: The rate multiplies the gradient.": lambda p, g, rate: p - g / rate,
            "rate subtracted: The rate multiplies the gradient.": lambda p, g, rate: p - rate - g,
            "p replaced by the step: The step is taken from where p is. Is `=-` meant to be `-=`?": lambda p, g, rate: -rate * g,
            "p replaced by the scaled gradient: It should be subtracted from p.": lambda p, g, rate: rate * g,
            "subtraction the wrong way round: It is p minus the step.": lambda p, g, rate: rate * g - p,
            "rate applied to p too: It scales the gradient alone.": lambda p, g, rate: rate * (p - g),
            "brackets round p - rate: The rate multiplies the gradient.": lambda p, g, rate: (p - rate) * g,
            "p in place of its gradient: Call `gradient` to find the direction.": lambda p, g, rate: p - rate * p,
            "gradient multiplied by p: `gradient(p)` is the whole direction.": lambda p, g, rate: p - rate * g * p,
            "only the gradient's sign is used: A steeper slope should give a longer step.": lambda p, g, rate: p - rate * np.sign(g),
            "gradient's sign dropped: Its sign says which way is down.": lambda p, g, rate: p - rate * abs(g),
            "gradient scaled to length 1: A steeper slope should give a longer step.":
                lambda p, g, rate: p - rate * g / np.linalg.norm(g),
            "gradient averaged: Each parameter follows its own slope.": lambda p, g, rate: p - rate * g.mean(),
            "gradient summed: Each parameter follows its own slope.": lambda p, g, rate: p - rate * g.sum(),
            "first slope used for all: Each parameter follows its own slope.": lambda p, g, rate: p - rate * g[0],
        }.items()},
        "gradient worked out only once: It changes as p moves, so find it afresh at every step.":
            lambda gradient, p, rate, steps: p - steps * rate * gradient(p),
        "only one step is taken: Is `return` inside the loop, or does each turn start from the first p?":
            lambda gradient, p, rate, steps: p - min(steps, 1) * rate * gradient(p),
        "only one step is taken: `steps` says how many times to repeat it.":
            lambda gradient, p, rate, steps: p - rate * gradient(p),
        "one step too few: `range(steps)` runs exactly `steps` times.":
            lambda gradient, p, rate, steps: my_descend(gradient, p, rate, steps - 1),
        "one step too many: `range(steps)` runs exactly `steps` times.":
            lambda gradient, p, rate, steps: my_descend(gradient, p, rate, steps + 1),
        "rate divided by the number of steps: Every step uses the whole rate.":
            lambda gradient, p, rate, steps: my_descend(gradient, p, rate / steps, steps),
        "gives the gradient: The final p is wanted.":
            lambda gradient, p, rate, steps: gradient(my_descend(gradient, p, rate, steps - 1)),
        "gives the last gradient: The final p is wanted.":
            lambda gradient, p, rate, steps: gradient(my_descend(gradient, p, rate, steps)),
    },
)
def my_descend(gradient: Function, p: Array, rate: float, steps: int) -> Array:
    """The gradient is found afresh at each new p. `p = p - ...` makes a new array, whereas `p -= ...`
    would overwrite the caller's starting point.
    """
    for _ in range(steps):
        p = p - rate * gradient(p)
    return p


def bowl(p: Array) -> float:
    """sum(p^2) - cos(sum(p))"""
    return np.sum(p**2) - np.cos(np.sum(p))


@exercise(
    chapter=4,
    trials=[(bowl, uphill, values(0, n), rate) for n, rate in [(2, 1.5), (1, 0.1), (3, 0.3), (2, 5.0), (4, 70.0), (3, 1e12)]],
    mistakes={
        "never shortens the step: Compare the new cost with the old before you accept it.":
            lambda E, gradient, p, rate: p - rate * gradient(p),
        "halves only once: One halving may not be enough, so repeat it.":
            lambda E, gradient, p, rate: p - rate * gradient(p) / (1 + (E(p - rate * gradient(p)) > E(p))),
        "gives the rate: The point that the step reaches is wanted.":
            lambda E, gradient, p, rate: ((p - my_careful_step(E, gradient, p, rate)) / gradient(p))[0],
        "halves before trying: The full rate gets the first try.":
            lambda E, gradient, p, rate: my_careful_step(E, gradient, p, rate / 2),
    },
)
def my_careful_step(E: Function, gradient: Function, p: Array, rate: float) -> Array:
    """Every try starts from the same p, along the same gradient. A short enough step against the
    gradient never raises E, so the loop ends. This is a simple line search.
    """
    slopes = gradient(p)
    while E(p - rate * slopes) > E(p):
        rate = rate / 2
    return p - rate * slopes
