"""Thresholds that people can read: exact decimals that fit the range of the scores."""

import math
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal

import numpy as np

from .arithmetic import Floats


@dataclass(frozen=True, eq=False)
class Steps:
    """Evenly spaced decimals in rising order, and the decimal places that they need."""

    values: Floats
    places: int

    def label(self, value: float) -> str:
        """Text that reads back as exactly `value`."""
        text = f"{value + 0.0:.{self.places}f}"
        return text if float(text) == value and len(text) < 16 else repr(float(value))


def decimal_steps(low: float, high: float, most: int = 1000) -> Steps:
    """Cover `low` to `high` in about `most` steps or fewer, each 1, 2 or 5 times a power of ten.

    >>> decimal_steps(0.12, 0.47, most=4).values.tolist()
    [0.1, 0.2, 0.3, 0.4, 0.5]
    """
    start, stop = Decimal(repr(float(low))), Decimal(repr(float(high)))
    if start == stop:
        margin = abs(start) / 10 or Decimal(1)
        start, stop = start - margin, stop + margin
    finest = (stop - start) / most
    power = Decimal(1).scaleb(finest.adjusted())
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= finest).normalize()
    multiples = range(math.floor(start / step), math.ceil(stop / step) + 1)
    # Each step is its own decimal, never a sum of floats.
    values = np.unique([float(step * multiple) for multiple in multiples])
    return Steps(values, max(0, -step.adjusted()))


def shortest_decimal(above: float, at_most: float) -> float:
    """The number with the fewest digits that is over `above` and not over `at_most`.

    >>> shortest_decimal(0.3771, 0.38214)
    0.38
    """
    limit = Decimal(repr(float(at_most)))
    for exponent in range(limit.adjusted() + 1, limit.adjusted() - 17, -1):
        rounded = float(limit.quantize(Decimal(1).scaleb(exponent), ROUND_FLOOR))
        if rounded > above:
            return rounded
    return float(at_most)
