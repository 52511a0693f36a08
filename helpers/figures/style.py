"""One look for every picture. Nothing here touches pyplot or a student's own plot settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from io import BytesIO
from typing import Any

from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

WIDTH = 780  # CSS pixels: fits a 1280-pixel window with the file browser open

INK, GREY, PALE = "#1f2430", "#6b7280", "#d5d9e0"
LOW, HIGH = "#0072b2", "#d55e00"  # an activation or a target of 0, and of 1
COST = "#8c1d40"  # E, and anything that is wrong
FOCUS = "#ffd84d"  # what the controls point at
EXAMPLES = ("#0b9470", "#c8569b", "#7f6fe8")  # examples 1, 2 and 3
ACTIVATIONS = LinearSegmentedColormap.from_list("activations", ["#8fc3e6", "white", "#f5b27f"])
COSTS = LinearSegmentedColormap.from_list("costs", ["white", "#e3b7c4", "#a8506d"])


def new_figure(height: int) -> Figure:
    return Figure(figsize=(WIDTH / 100, height / 100), dpi=100, facecolor="white")


def panels(figure: Figure, *titles: str, widths: Sequence[float] | None = None) -> list[Axes]:
    """A row of axes. The margins are fixed, so nothing shifts when the picture changes."""
    height = 100 * figure.get_figheight()
    mean_width = (WIDTH - 80 - 68 * (len(titles) - 1)) / len(titles)
    margins = {"left": 64 / WIDTH, "right": 1 - 16 / WIDTH, "wspace": 68 / mean_width}
    margins |= {"bottom": 46 / height, "top": 1 - 30 / height}
    grid = figure.add_gridspec(1, len(titles), width_ratios=widths, **margins)
    return [styled(figure.add_subplot(grid[0, i]), title) for i, title in enumerate(titles)]


def styled(ax: Axes, title: str) -> Axes:
    ax.set_title(title, loc="left", fontsize=10, color=INK, y=1)
    ax.tick_params(labelsize=8.5, color=GREY, labelcolor=INK, length=3)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    for label in (ax.xaxis.label, ax.yaxis.label):
        label.set(fontsize=9, color=INK)
    return ax


def legend(ax: Axes, **placement: Any) -> None:
    ax.legend(fontsize=8.5, frameon=False, labelcolor=INK, **placement)


def png(figure: Figure) -> bytes:
    """Twice as many pixels each way as it is shown with, which keeps text sharp."""
    file = BytesIO()
    figure.savefig(file, format="png", dpi=200, metadata={"Software": None})
    return file.getvalue()


def show_still(picture: bytes, alt: str, below: str = "") -> None:
    """PNG is the one format that shows in every viewer, even in a notebook not yet trusted."""
    still = {"image/png": picture, "text/plain": alt}
    display(still, raw=True, metadata={"image/png": {"width": WIDTH, "alt": alt}})
    # JupyterLab ignores a PNG's alt text, so the words follow the picture as well.
    words = (
        f"<details><summary><small>This picture in words</small></summary>{escape(alt)}</details>"
    )
    display({"text/html": below + words}, raw=True)


@dataclass(frozen=True)
class Picture:
    figure: Figure
    alt: str

    def _ipython_display_(self) -> None:
        show_still(png(self.figure), self.alt)
