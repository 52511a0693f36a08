"""How a picture is drawn quickly: keep the figure, and draw again only what moves."""

from io import BytesIO
from operator import methodcaller
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from helpers.figures.style import png

# Device pixels for each CSS pixel of a tile. Most of the wait for a new picture is the browser
# decoding it, so tiles have fewer pixels than the backdrop, which holds the labels.
SCALE = 1.5


class Stage:
    """A backdrop that stays, and one tile over each axes that holds an `animated` artist."""

    def __init__(self, figure: Figure) -> None:
        figure.set_dpi(100 * SCALE)
        self.figure = figure
        self.canvas: Any = FigureCanvasAgg(figure)
        self.moving = [ax for ax in figure.axes if _animated(ax)]

    def paint(self) -> bytes | None:
        """Bring the tiles up to date. Gives a new backdrop, if one is needed."""
        backdrop = None
        # An animated artist never makes its figure stale. If anything else has changed, such as
        # a title or a limit, everything is drawn again: slower, but never a wrong picture.
        if self.figure.stale:
            backdrop = png(self.figure)
            self.canvas.draw()
            self.clean = [self.canvas.copy_from_bbox(ax.bbox.padded(8)) for ax in self.moving]
        for region in self.clean:
            self.canvas.restore_region(region)
        for ax in self.moving:
            for artist in _animated(ax):
                ax.draw_artist(artist)
        self.figure.stale = False
        return backdrop

    def box(self, ax: Axes) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of a tile, on whole CSS pixels so that it leaves no seam."""
        grid = 2 * SCALE
        left, bottom, right, top = grid * np.rint(np.divide(ax.bbox.padded(grid).extents, grid))
        height = round(self.figure.bbox.height)
        return int(left), height - int(top), int(right), height - int(bottom)

    def pixels(self) -> Image.Image:
        buffer = self.canvas.buffer_rgba()
        return Image.frombuffer("RGBX", buffer.shape[1::-1], buffer, "raw", "RGBX", 0, 1)

    def tile(self, ax: Axes) -> bytes:
        file = BytesIO()  # JPEG is several times quicker to make than PNG
        self.pixels().crop(self.box(ax)).save(file, "jpeg", quality=85, subsampling=0)
        return file.getvalue()


def _animated(ax: Axes) -> list[Artist]:
    moving = [artist for artist in ax.get_children() if artist.get_animated()]
    return sorted(moving, key=methodcaller("get_zorder"))
