"""How a picture is drawn quickly: keep the figure, and draw again only what moves."""

from io import BytesIO
from operator import methodcaller
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.figures.style import SCALE, pixels_of, png

Box = tuple[int, int, int, int]


class Stage:
    """A backdrop that stays, and one tile over each axes that holds an `animated` artist."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.canvas: Any = figure.canvas
        self.backdrop = b""
        self.moving = [ax for ax in figure.axes if _animated(ax)]

    def paint(self) -> None:
        # An animated artist never makes its figure stale. If anything else has changed, such as
        # a title or a limit, the backdrop is drawn again: slower, but never a wrong picture.
        if self.figure.stale:
            self.canvas.draw()
            self.clean = [self.canvas.copy_from_bbox(ax.bbox.padded(8)) for ax in self.moving]
            self.backdrop = png(pixels_of(self.figure))
        for region in self.clean:
            self.canvas.restore_region(region)
        for ax in self.moving:
            for artist in _animated(ax):
                ax.draw_artist(artist)
        self.figure.stale = False

    def box(self, ax: Axes) -> Box:
        """Left, top, right and bottom of a tile, on whole CSS pixels so that it leaves no seam."""
        left, bottom, right, top = SCALE * np.rint(ax.bbox.padded(2 * SCALE).extents / SCALE)
        height = round(self.figure.bbox.height)
        return int(left), height - int(top), int(right), height - int(bottom)

    def tile(self, ax: Axes) -> bytes:
        # JPEG is several times quicker than PNG, and with full colour detail it looks the same.
        file = BytesIO()
        pixels_of(self.figure).crop(self.box(ax)).save(file, "jpeg", quality=90, subsampling=0)
        return file.getvalue()


def _animated(ax: Axes) -> list[Artist]:
    moving = [artist for artist in ax.get_children() if artist.get_animated()]
    return sorted(moving, key=methodcaller("get_zorder"))
