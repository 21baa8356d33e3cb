"""Which cases belong to the positive class."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import Mask


def is_positive(labels: ArrayLike, positive: Any) -> Mask:
    """Mark the positive cases, refusing missing labels and a `positive` that must be a slip."""
    values = np.asarray(labels)
    if values.dtype.kind in "fO" and np.any((values != values) | np.equal(values, np.array(None))):
        raise ValueError("a label is missing; drop that case or label it")
    marked: Mask = np.asarray(values == positive)
    # One class alone may well be the negative one; among several, the positive must occur.
    if values.size and not marked.any() and np.any(values != values.flat[0]):
        raise ValueError(f"the positive class {positive!r} is not among the labels")
    return marked
