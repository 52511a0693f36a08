"""The explorer of the first notebook."""

import numpy as np
from matplotlib.figure import Figure

from helpers.datasets import load_network
from helpers.explorers import Explorer, Update, slider
from helpers.figures import marks
from helpers.figures.diagram import draw_network, marker_size
from helpers.figures.penguin_map import PenguinMap
from helpers.figures.style import ACTIVATIONS, INK, panels
from helpers.markup import lines, number
from helpers.network import forward_steps, layer_sizes


def penguin() -> Explorer:
    """Invent a penguin, and watch it pass through the trained network."""
    network = load_network("penguins")

    def draw(figure: Figure) -> Update:
        plane, diagram = panels(figure, "Your penguin among real ones", "Inside the network")
        PenguinMap(plane, animated=False).show(network)
        yours = marks.cursor(plane)
        layers, _ = draw_network(diagram, layer_sizes(network), radius=22, named=False)
        places = np.vstack(layers)
        units = diagram.scatter(
            places[:, 0], places[:, 1], marker_size(22) ** 2, ec=INK, animated=True, zorder=3
        )
        look = {"ha": "center", "va": "center", "size": 8.5, "animated": True, "zorder": 4}
        labels = [diagram.text(x, y, "", look) for x, y in places]

        def update(length: float, depth: float) -> str:
            _, A = forward_steps(network, [length, depth])
            values = np.vstack(list(A.values()))[:, 0]
            yours.set_data([length], [depth])
            units.set_facecolor(["white", "white", *ACTIVATIONS(values[2:])])
            for label, value in zip(labels, values):
                label.set_text(number(value))
            verdict = "a Chinstrap" if values[-1] > 0.5 else "not a Chinstrap"
            return lines(f"The output is {number(values[-1])}. The network says: <b>{verdict}</b>.")

        return update

    return Explorer(
        draw,
        "Left: penguins by bill length and depth, with a curved boundary round the Chinstraps and "
        "a dot for your penguin. Right: a network of two inputs, four hidden units and one "
        "output, with each unit's value written in it.",
        length=slider("bill length", -2.8, 2.8, -0.8, 0.1),
        depth=slider("bill depth", -2.8, 2.8, 0.8, 0.1),
    )
