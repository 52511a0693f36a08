"""What the explorer benchmark compares with. These run inside the notebook."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import HTML, display

from helpers.explorers import Explorer
from helpers.explorers.explorer import card
from helpers.figures.style import WIDTH


def under_interact(explorer: Explorer, dpi: int) -> None:
    """The same drawing code and controls, with a new figure each time."""

    def picture(**values: object) -> None:
        figure = plt.figure(figsize=(WIDTH / 100, explorer.height / 100), dpi=dpi)
        numbers = explorer.draw(figure)(**values)
        plt.show()
        display(HTML(card(numbers or "")))

    controls = {name: make() for name, make in explorer.controls.items()}
    widgets.interact(picture, **controls).widget.add_class(f"interact-{dpi}")


def floor() -> widgets.VBox:
    """The least that any slider can do: change a label."""
    slider, label = widgets.IntSlider(), widgets.HTML("0")
    slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    return widgets.VBox([slider, label]).add_class("floor")
