"""A network as circles and edges. Coordinates are CSS pixels, so that circles stay round."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from helpers.figures.style import GREY, INK
from helpers.inputs import Array


def centres(ax: Axes, sizes: Sequence[int]) -> list[Array]:
    """For each layer, an (x, y) row for each unit, from the top down."""
    width, height = ax.get_xlim()[1], ax.get_ylim()[1]
    gap = min(64, height / max(sizes))
    return [
        np.column_stack([np.full(n, x), height / 2 + gap * ((n - 1) / 2 - np.arange(n))])
        for x, n in zip(np.linspace(width / 10, 9 * width / 10, len(sizes)), sizes)
    ]


def edges(layers: list[Array], radius: float) -> list[Array]:
    """For each layer, [j, k] holds the two ends of the edge from unit k to unit j, like W."""
    found = []
    for sources, units in pairwise(layers):
        along = units[:, None] - sources
        inset = radius * along / np.linalg.norm(along, axis=-1, keepdims=True)
        found.append(np.stack([sources + inset, units[:, None] - inset], axis=2))
    return found


def blank(ax: Axes) -> None:
    width, height = np.multiply(ax.bbox.size, 100 / ax.figure.dpi)
    ax.set(xlim=(0, width), ylim=(0, height))
    ax.set_axis_off()


def marker_size(radius: float) -> float:
    return 2 * radius * 72 / 100


def draw_network(
    ax: Axes, sizes: Sequence[int], radius: float = 19, named: bool = True
) -> tuple[list[Array], list[Array]]:
    """Draw the units and the edges, and give back where they are."""
    blank(ax)
    layers = centres(ax, sizes)
    links = edges(layers, radius)
    for link in links:
        ax.add_collection(LineCollection(list(link.reshape(-1, 2, 2)), colors=GREY, lw=0.8))
    for l, units in enumerate(layers):
        ax.plot(*units.T, "o", ms=marker_size(radius), mfc="white", mec=INK)
        role = "inputs" if l == 0 else "output" if l == len(sizes) - 1 else "hidden"
        caption = f"{role}\nlayer {l}" if named else role
        ax.text(units[0, 0], -6, caption, ha="center", va="top", size=8.5, color=INK)
        for j, (x, y) in enumerate(units if named else [], start=1):
            name = f"$a_{j}^{{[{l}]}}$" if l else f"$x_{j}$"
            ax.text(x, y, name, ha="center", va="center", size=10.5, color=INK)
    return layers, links
