"""The cost as a surface over two of a network's parameters, with the others held still."""

import numpy as np

from helpers.inputs import Array
from helpers.network import Network, to_vector

CHANGES = np.linspace(-8, 8, 33)
PENGUIN_LEVELS = np.geomspace(0.01, 0.4, 13)


def parameter_places(network: Network) -> list[tuple[int, int, int | None]]:
    """(l, j, k) for each entry of the parameter vector, counted from 0. A bias has no k."""
    places: list[tuple[int, int, int | None]] = []
    for l, layer in enumerate(network):
        places += [(l, j, k) for j, k in np.ndindex(layer.W.shape)]
        places += [(l, j, None) for j in range(len(layer.b))]
    return places


def cost_surface(network: Network, X: Array, Y: Array, across: int, up: int) -> Array:
    """[r, c] is E after adding CHANGES[r] to parameter `up` and CHANGES[c] to parameter `across`.

    A call of `forward` for each point would lag behind the hand. Here every parameter is a number
    or an axis of the grid, so a unit that neither change reaches is worked out only once.
    """
    p = list(to_vector(network))
    p[across] = p[across] + CHANGES[None, :, None]
    p[up] = p[up] + CHANGES[:, None, None]
    value = dict(zip(parameter_places(network), p))
    A = list(X)
    for l, layer in enumerate(network):
        terms = [
            [value[l, j, None], *(value[l, j, k] * a for k, a in enumerate(A))]
            for j in range(len(layer.b))
        ]
        A = [layer.activation(sum(sorted(unit, key=np.size))) for unit in terms]  # type: ignore[arg-type]
    E = sum(np.mean((a - y) ** 2, axis=-1) for a, y in zip(A, Y)) / 2
    return np.broadcast_to(E, (len(CHANGES), len(CHANGES)))
