import numpy as np
from hypothesis import strategies as st

import helpers

ACTIVATIONS = [helpers.sigmoid, helpers.tanh, helpers.relu, helpers.identity]
SIZES = st.lists(st.integers(1, 5), min_size=2, max_size=5)


@st.composite
def problems(draw):
    """A network with an activation of its own in each layer, inputs for it, and targets."""
    sizes, m, seed = draw(SIZES), draw(st.integers(1, 6)), draw(st.integers(0, 10**6))
    activations = [draw(st.sampled_from(ACTIVATIONS)) for _ in sizes[1:]]
    rng = np.random.default_rng(seed)
    network = helpers.random_network(sizes, seed, activations)
    return network, rng.normal(size=(sizes[0], m)), rng.normal(size=(sizes[-1], m))
