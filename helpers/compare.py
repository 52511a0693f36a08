"""The comparison that the chapters assert with."""

import numpy as np
from numpy.typing import ArrayLike


def agree(first: ArrayLike, second: ArrayLike) -> bool:
    """The same shape, and the same entries apart from rounding. `np.allclose` alone broadcasts."""
    return np.shape(first) == np.shape(second) and np.allclose(first, second, rtol=1e-7, atol=1e-9)
