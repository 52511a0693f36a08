import re
from io import BytesIO

import ipywidgets as widgets
import numpy as np
import pytest
from PIL import Image

import helpers
from helpers import Layer, agree, cost, forward, sigmoid
from helpers.explorers import Explorer, slider
from helpers.explorers.explorer import View
from helpers.explorers.vectorizing import try_bias
from helpers.figures.landscape import CHANGES, cost_surface
from helpers.figures.style import ACTIVATIONS, panels
from tools.catalogue import ARGUMENTS, EXPLORERS

X, Y = helpers.load_penguins()
PENGUINS = helpers.load_network("penguins")
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def drawn(view, panel):
    """The points of each moving line in a panel, without the NaNs that separate strokes."""
    lines = [
        line.get_xydata() for line in view.stage.figure.axes[panel].lines if line.get_animated()
    ]
    return [points[~np.isnan(points).any(axis=1)] for points in lines]


def words(view):
    return " ".join(re.sub("<.*?>", " ", view.readout.value).split())


def heights(bars):
    return bars[1::2, 1]


def on_boundary(points, network):
    return np.all(np.abs(forward(network, points.T) - 0.5) < 0.03)


def penguin(view, length, depth):
    output = forward(PENGUINS, [length, depth]).item()
    assert agree(drawn(view, 0)[0], [[length, depth]]) and f"output {output:.2f}" in words(view)
    assert agree(view.stage.figure.axes[1].collections[-1].get_facecolor()[-1], ACTIVATIONS(output))


def neuron(view, w1, w2, b):
    z = w1 * X[0] + w2 * X[1] + b
    assert on_boundary(drawn(view, 0)[2], [Layer([[w1, w2]], b)])
    assert agree(drawn(view, 1)[1][:, 0], z[Y[0] == 1])
    assert f" {np.sum((z > 0) != Y[0])} of 342" in words(view)


def loop(view, step):
    i, within = divmod(step - 1, 8)
    assert drawn(view, 0)[1][0, 1] == [1, 2, 2, 2, 3, 4, 5, 6][within]
    assert (
        len(view.stage.figure.axes[1].collections[-1].get_segments())
        == [0, 2, 2, 2, 0, 3, 0, 0][within]
    )
    stored = [f"{a:.2f}" for a in forward(*ARGUMENTS["loop"])[0, : step // 8]]
    assert " ".join(["Y_hat", *stored, *"·" * (4 - len(stored)), f"Example {i + 1}"]) in words(view)


def digit(view, digit, sample, noise):
    pixels = np.asarray(view.stage.figure.axes[0].collections[0].get_array()).ravel()
    images, targets = helpers.load_digits("held_out")
    assert agree(pixels, images[:, targets[digit] == 1][:, sample - 1]) == (noise == 0)
    _, A = helpers.forward_steps(helpers.load_network("digits"), pixels)
    assert all(agree(heights(drawn(view, l)[0]), A[l][:, 0]) for l in (1, 2))


def columns(view, bias, **x):
    for i in (1, 2, 3):
        top, bottom = x[f"x1{i}"], x[f"x2{i}"]
        assert agree(drawn(view, 0)[i - 1][1], [top, bottom])
        assert agree(drawn(view, 1)[i][1], [top + bottom + 2 * bias, 2 * bottom - top - bias])


def hidden_layer(view, j, i):
    strip, grid = (np.asarray(ax.images[0].get_array()) for ax in view.stage.figure.axes[:2])
    first = helpers.load_network("digits")[0]
    assert agree(grid[:, [i - 1]], forward([first], strip[:, 8 * i - 8 : 8 * i].ravel()))
    assert agree(heights(drawn(view, 2)[0]), grid[j - 1])
    assert agree(drawn(view, 3)[0][1::2, 0], grid[:, i - 1])


def broadcasting(view, n, m, shape):
    rings = [drawn(view, panel)[0].tolist() for panel in range(3)]
    assert rings.pop(view.controls["shape"].index) == [[m, n]] and rings == [[], []]
    assert f"This is {try_bias(n, m, shape)[0]}" in words(view)


def ledger(view, b, w1):
    outputs = sigmoid(w1 * X[0, [0, 12, 151, 276]] + b)
    squares = (outputs - [0, 0, 0, 1]) ** 2
    bars, _, bound, level = drawn(view, 1)
    assert agree(heights(drawn(view, 0)[0]), outputs) and agree(heights(bars), squares)
    assert agree([bound[0, 1], level[0, 1]], [squares.sum(), squares.sum() / 8])
    assert bound[0, 1] < view.stage.figure.axes[1].get_ylim()[1]


def fit_by_hand(view, w1, w2, b):
    network = [Layer([[w1, w2]], b)]
    assert agree(drawn(view, 1)[0][-1, 1], cost(forward(network, X), Y))
    assert "best known is 0.0428" in words(view)


def landscape(view, first, across, second, up):
    p = helpers.to_vector(PENGUINS) + across * np.eye(17)[first] + up * np.eye(17)[second]
    E = cost(forward(helpers.from_vector(PENGUINS, p), X), Y)
    assert f"E = {E:.4f}" in words(view) and agree(drawn(view, 0)[1], [[across, up]])
    row, column = np.searchsorted(CHANGES, [up, across])
    assert agree(cost_surface(PENGUINS, X, Y, first, second)[row, column], E)


def count(view, **layers):
    sizes = [size for size in layers.values() if size]
    circles = [size if size <= 7 else 6 for size in sizes]
    wires, units, _ = drawn(view, 0)
    assert (len(units), len(wires)) == (sum(circles), 2 * np.dot(circles[1:], circles[:-1]))
    assert words(view).endswith(f"= {helpers.parameter_count(sizes):,}")


def secant(view, h, both_sides):
    ends = drawn(view, 0)[1]
    assert agree(ends[:, 0], [-1 - h * both_sides, -1 + h])
    assert agree(ends[:, 1], [cost(forward([Layer([[1, 1]], b)], X), Y) for b in ends[:, 0]])


def descent(view, bowl, rate, across, up):
    path, costs = drawn(view, 0)[0], drawn(view, 1)[0][:, 1]
    assert agree(path[0], [across, up]) and np.isfinite(costs).all()
    assert ("diverged" in words(view)) == (costs[-1] > costs[0])
    if not bowl:
        start = helpers.from_vector(
            PENGUINS, helpers.to_vector(PENGUINS) + np.pad(path[0], (0, 15))
        )
        assert agree(path[1], path[0] - rate * helpers.gradient(start, X, Y)[:2])


def activations(view, g, z):
    slope = (g(z + 1e-6) - g(z - 1e-6)) / 2e-6
    assert drawn(view, 1)[1][0] == pytest.approx([z, slope], abs=1e-6)
    assert agree(
        drawn(view, 0)[2][0, 1] * float(view.stage.figure.axes[0].texts[1].get_text()), g(z)
    )


def training(view, step):
    network, costs = helpers.train(helpers.random_network([2, 4, 1]), X, Y, 5, step)
    assert agree(drawn(view, 1)[0], [[step, costs[-1]]]) and on_boundary(drawn(view, 0)[2], network)


def extremes(control):
    if isinstance(control, widgets.Checkbox):
        return [True, False]
    if hasattr(control, "options"):
        values = [o[1] if isinstance(o, tuple) else o for o in control.options]
        return values if len(values) < 20 else [values[0], values[-1]]
    return [control.min, control.max]


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_data_drawn_is_right_at_every_extreme(name):
    view = View(EXPLORERS[name]())
    backdrop, pictures = view.still, set()
    for controls in (list(view.controls.values()), list(view.controls.values())[::-1]):
        for control in controls:
            for value in extremes(control):
                control.value = value
                globals()[name](view, **{key: dial.value for key, dial in view.controls.items()})
                pictures.add(b"".join(tile.value for tile in view.tiles))
    assert len(pictures) >= max(2, len(view.controls))
    assert view.still is backdrop, "something that is not animated changed, which is slow"
    view.close()


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_live_picture_is_the_whole_drawing_and_no_text_is_cut_off(name):
    view = View(EXPLORERS[name]())
    figure, file = view.stage.figure, BytesIO()
    for control in view.controls.values():
        control.value = extremes(control)[-1]
    live = view.stage.pixels().convert("RGB")
    figure.savefig(file, format="png", dpi=figure.dpi)
    differs = np.abs(np.subtract(live, Image.open(file).convert("RGB"), dtype=int)).max(axis=2) > 60
    assert differs.mean() < 0.004  # a fill may cover half of an axis line
    assert all(
        map(figure.bbox.padded(1).contains, *(figure.get_tightbbox().corners() * figure.dpi).T)
    )
    view.close()


def test_every_step_of_the_loop():
    view = View(EXPLORERS["loop"]())
    for step in [*range(1, 33), *range(32, 0, -1)]:
        view.controls["step"].value = step
        loop(view, step)


def test_the_broadcasting_map():
    for n, m in np.ndindex(5, 5):
        flat = "right" if n == 0 else "silently wrong" if m in (0, n) else "an error"
        assert try_bias(n + 1, m + 1, "flat (n,)")[0] == flat
        assert try_bias(n + 1, m + 1, "column (n, 1)")[0] == "right"


@pytest.mark.parametrize(
    ("name", "settings", "claim"),
    [
        ("neuron", {"w1": 1.9, "w2": 1.5, "b": -2.3}, " 40 of 342"),
        ("ledger", {"b": -1.1}, "0.0938 (it began at 0.1250)"),
        ("ledger", {"b": -1.1}, "Got worse: example 4"),
        ("count", {"inputs": 784, "first": 300, "outputs": 10}, "235,500 + 3,010 = 238,510"),
        ("fit_by_hand", {"w1": 1.9, "w2": 1.5, "b": -2.3}, "within 1%"),
        ("secant", {"h": 1e-17}, "slope is 0.00000000"),
        ("descent", {"up": 7.5}, "from 0.165 to 0.165"),
        ("descent", {"rate": 100}, "reached the bottom"),
        ("descent", {"bowl": True, "rate": 1.5}, "reached the bottom"),
        ("descent", {"bowl": True, "rate": 1.7}, "diverged"),
        ("activations", {"z": 5}, "0.7%"),
    ],
)
def test_what_the_chapters_say_about_an_explorer(name, settings, claim):
    view = View(EXPLORERS[name]())
    for key, value in settings.items():
        view.controls[key].value = value
    assert claim in words(view)


def test_two_views_share_nothing():
    explorer = EXPLORERS["fit_by_hand"]()
    first, second = View(explorer), View(explorer)
    first.controls["b"].value = 2
    assert second.controls["b"].value == 0
    assert (len(drawn(first, 1)[0]), len(drawn(second, 1)[0])) == (2, 1)


def titled(figure):
    (ax,) = panels(figure, "")

    def update(n):
        ax.set_title(f"{6 / n}", loc="left")
        return "fine"

    return update


def test_an_error_in_a_callback_is_shown_and_then_cleared():
    view = View(Explorer(titled, "A title.", n=slider("n", 0, 3, 1)))
    with pytest.raises(ZeroDivisionError):
        view.controls["n"].value = 0
    assert "ZeroDivisionError" in words(view)
    view.controls["n"].value = 2
    assert words(view) == "fine"


def test_a_change_to_something_not_animated_still_shows():
    view = View(Explorer(titled, 'A "title" <b>', n=slider("n", 0, 3, 1)))
    before = view.backdrop.value
    view.controls["n"].value = 2
    assert view.backdrop.value != before and 'alt="A &quot;title&quot; &lt;b&gt;"' in before
