"""The 2 x 2 confusion matrix."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import Value, divide
from .definitions import CELLS, METRICS, f_beta
from .intervals import Interval, wilson
from .labels import is_positive


def _metric(key: str) -> Value:
    return property(METRICS[key].of, doc=f"See `METRICS[{key!r}]`. NaN where undefined.")


@dataclass(frozen=True)
class Confusion:
    """Four counts, or four arrays of counts. An undefined metric is NaN, never 0.

    >>> matrix = Confusion(tp=129, fp=53, fn=83, tn=304)
    >>> round(matrix.precision, 3), round(matrix.f_beta(2), 3)
    (0.709, 0.626)
    >>> Confusion(tp=0, fp=0, fn=4, tn=5).why_undefined("precision")
    'nobody_flagged'
    """

    tp: Value
    fp: Value
    fn: Value
    tn: Value

    accuracy = _metric("accuracy")
    error = _metric("error")
    precision = _metric("precision")
    recall = _metric("recall")
    specificity = _metric("specificity")
    npv = _metric("npv")
    fallout = _metric("fallout")
    f1 = _metric("f1")
    mcc = _metric("mcc")

    def __post_init__(self) -> None:
        if any(np.any(np.less(getattr(self, cell), 0)) for cell in CELLS):
            raise ValueError("a count cannot be negative")

    @classmethod
    def from_predictions(cls, truth: ArrayLike, prediction: ArrayLike, *, positive: Any) -> Self:
        """Count hard predictions. Every label but `positive` is negative."""
        actual, flagged = is_positive(
            np.stack([np.asarray(truth), np.asarray(prediction)]), positive
        )
        tn, fp, fn, tp = np.bincount(2 * actual + flagged, minlength=4).tolist()
        return cls(tp, fp, fn, tn)

    @property
    def positives(self) -> Value:
        """Cases that really are positive."""
        return self.tp + self.fn

    @property
    def negatives(self) -> Value:
        """Cases that really are negative."""
        return self.fp + self.tn

    @property
    def flagged(self) -> Value:
        """Cases predicted positive."""
        return self.tp + self.fp

    @property
    def total(self) -> Value:
        """All cases."""
        return self.positives + self.negatives

    @property
    def prevalence(self) -> Value:
        """The share of cases that are positive."""
        return divide(self.positives, self.total)

    def share(self, cell: str, *, of: str) -> Value:
        """A cell as a share of its "actual" class, or of the cases "predicted" like it."""
        partners = {"actual": ("fn", "tn", "tp", "fp"), "predicted": ("fp", "tp", "tn", "fn")}
        count = getattr(self, cell)
        return divide(count, count + getattr(self, partners[of][CELLS.index(cell)]))

    def f_beta(self, beta: float) -> Value:
        """F-beta from counts, so 0 when nobody is flagged but positives exist."""
        return f_beta(beta).of(self)

    def cost(self, miss: Value, false_alarm: Value = 1) -> Value:
        """The total price of the mistakes."""
        return miss * self.fn + false_alarm * self.fp

    def swapped(self) -> "Confusion":
        """The same decisions with the other class called positive."""
        return Confusion(tp=self.tn, fp=self.fn, fn=self.fp, tn=self.tp)

    def why_undefined(self, key: str) -> str | None:
        """For single counts: the reason code if the metric is undefined, else None."""
        return METRICS[key].undefined if np.isnan(METRICS[key].of(self)) else None

    def interval(self, key: str, level: float = 0.95) -> Interval:
        """Wilson's interval for a metric that is a share of cases (not F1 or MCC)."""
        if not METRICS[key].is_proportion:
            raise ValueError(f"{key} is not a proportion, so it has no Wilson interval")
        return wilson(*METRICS[key].fraction(self), level=level)
