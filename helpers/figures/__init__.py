"""The still pictures of the chapters."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.cm import ScalarMappable
from numpy.typing import ArrayLike

from helpers import inputs
from helpers.figures import style
from helpers.figures.diagram import draw_network
from helpers.figures.penguin_map import PenguinMap
from helpers.figures.style import COST, GREY, INK, Picture, legend, new_figure, panels
from helpers.inputs import Array
from helpers.network import Layer, Network


def curves(
    x: ArrayLike, lines: Mapping[str, ArrayLike], alt: str, title: str = "", **axes: Any
) -> Picture:
    """Named lines over one x. `axes` takes matplotlib's xlabel, ylabel, yscale and so on."""
    figure = new_figure(290)
    (ax,) = panels(figure, title)
    colour = COST if "cost" in axes.get("ylabel", "") else INK
    marker = "o" if np.size(x) < 20 else ""
    for (name, y), dashes in zip(lines.items(), cycle(["-", "--", ":", "-."])):
        ax.plot(x, y, ls=dashes, marker=marker, ms=3.5, color=colour, label=name)
    ax.set(**axes)
    ax.grid(color=style.PALE, lw=0.5)
    if len(lines) > 1:
        ax.set_position(ax.get_position().shrunk(0.76, 1))
        legend(ax, loc="upper left", bbox_to_anchor=(1.01, 1))
    return Picture(figure, alt)


def network(sizes: Sequence[int]) -> Picture:
    figure = new_figure(270)
    ax = style.styled(figure.add_axes((0.2, 0.16, 0.6, 0.8)), "")
    draw_network(ax, inputs.sizes(sizes))
    return Picture(
        figure,
        f"A network drawn as columns of circles, with {', '.join(map(str, sizes))} circles from "
        "the inputs on the left to the output on the right. An edge joins every circle to every "
        "circle of the next column.",
    )


def penguins() -> Picture:
    figure = new_figure(310)
    ax, beside = panels(figure, "The penguins", "", widths=(3, 2))
    beside.remove()
    PenguinMap(ax, animated=False)
    legend(ax, loc="upper left", bbox_to_anchor=(1.02, 1), markerscale=1.6)
    return Picture(
        figure,
        "Bill depth against bill length. The Chinstraps, as triangles, have bills both long and "
        "deep, at the upper right. The others, as dots, form two clouds: short and deep at the "
        "upper left, long and shallow at the lower right.",
    )


def penguin_maps(networks: Mapping[str, Network], alt: str) -> Picture:
    """Each network's output over the plane of bills, under its name."""
    figure = new_figure(300 if len(networks) < 3 else 220)
    axes = panels(figure, *networks)
    for ax, shown in zip(axes, networks.values()):
        PenguinMap(ax, animated=False).show(shown)
        ax.label_outer()
    key = figure.colorbar(
        ScalarMappable(Normalize(0, 1), style.ACTIVATIONS), cax=_pack(axes), ticks=[0, 0.5, 1]
    )
    style.styled(key.ax, "").set_ylabel("activation")
    return Picture(figure, alt)


def unit_maps(network: Network) -> Picture:
    """Each unit of the first layer alone, and then the whole network."""
    first = network[0]
    units = {
        f"hidden unit {j}": [Layer([w], b, first.activation)]
        for j, (w, b) in enumerate(zip(first.W, first.b), start=1)
    }
    return penguin_maps(
        {**units, "output": network},
        f"Maps of the penguins. Each of the {len(units)} hidden units splits them with a straight "
        "line. The last map is the output, whose boundary can bend.",
    )


def _pack(axes: list[Axes]) -> Axes:
    """Close up a row of axes, and give the strip that this frees on the right."""
    box = axes[0].get_position()
    pitch = (0.91 - box.x0) / len(axes)
    for i, ax in enumerate(axes):
        ax.set_position((box.x0 + i * pitch, box.y0, pitch - 0.02, box.height))
    return axes[0].figure.add_axes((0.91, box.y0, 0.015, box.height))


def digits(X: ArrayLike, captions: Sequence[object], alt: str) -> Picture:
    """The columns of X as 8 by 8 images, up to 12 in a row."""
    images = inputs.examples(X, 64).T.reshape(-1, 8, 8)
    if not 0 < len(images) == len(captions) <= 120:
        raise ValueError(
            f"Got {len(images)} images and {len(captions)} captions. Give a caption for each "
            "image, and from 1 to 120 images: X[:, :24] takes the first 24."
        )
    rows = -(-len(images) // 12)
    figure = new_figure(96 * rows)
    for i, (image, caption) in enumerate(zip(images, captions)):
        ax = figure.add_axes((0.008 + i % 12 / 12, (rows - i // 12 - 0.95) / rows, 0.068, 0.6 / rows))
        ax.imshow(image, cmap="gray_r", vmin=0, vmax=1)
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set_color(style.PALE)
        ax.set_title(str(caption), size=8, color=INK, pad=3, parse_math=False)
    return Picture(figure, alt)


def predictions(X: Array, labels: ArrayLike, predicted: ArrayLike) -> Picture:
    """The first two features, a marker for each true class, and a ring round each mistake."""
    labels = np.asarray(labels)
    wrong = labels != np.asarray(predicted)
    figure = new_figure(320)
    ax, beside = panels(figure, "True classes, and the network's mistakes", "", widths=(3, 1))
    beside.remove()
    points = X[:2] if len(X) > 1 else np.vstack([X, np.arange(X.shape[1])])
    looks = zip(cycle("osD^vP*"), cycle([*style.EXAMPLES, GREY]))
    for name, (marker, colour) in zip(np.unique(labels), looks):
        label = " " + str(name).replace("$", r"\$")  # a class's name is text, never TeX
        ax.plot(*points[:, labels == name], marker, color=colour, ms=4, mew=0, label=label)
    ax.plot(*points[:, wrong], "o", ms=11, mfc="none", mec=COST, label=" mistake")
    ax.set(xlabel="first feature, scaled")
    ax.set(ylabel="second feature, scaled" if len(X) > 1 else "example")
    legend(ax, loc="upper left", bbox_to_anchor=(1.02, 1))
    return Picture(
        figure,
        f"A scatter plot of {len(labels)} examples, with a marker for each class. Rings mark the "
        f"network's mistakes, of which there are {wrong.sum()}.",
    )
