"""The N x N confusion matrix and its averages."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import Floats, Integers, divide
from .confusion import Confusion
from .definitions import CELLS, METRICS

AVERAGES = ("macro", "micro", "weighted")
AVERAGED_METRICS = ("precision", "recall", "f1")


@dataclass(frozen=True, eq=False)
class ClassMatrix:
    """Counts with a row for each actual class and a column for each predicted class.

    >>> matrix = ClassMatrix.from_predictions(list("AAAABC"), list("ABBCBC"))
    >>> matrix.one_against_rest("B")
    Confusion(tp=1, fp=2, fn=0, tn=3)
    >>> round(matrix.average("f1", "macro"), 3)
    0.522
    """

    classes: tuple[Any, ...]
    counts: Integers

    @classmethod
    def from_predictions(cls, truth: ArrayLike, prediction: ArrayLike) -> Self:
        """Count label pairs. The classes are those that occur on either side, in sorted order."""
        pairs = np.stack([np.asarray(truth), np.asarray(prediction)])
        classes, codes = np.unique(pairs, return_inverse=True)
        actual, predicted = codes.reshape(pairs.shape)
        return cls.from_codes(tuple(classes.tolist()), actual, predicted)

    @classmethod
    def from_codes(cls, classes: tuple[Any, ...], actual: Integers, predicted: Integers) -> Self:
        """Count pairs of positions in `classes`."""
        size = len(classes)
        counts = np.bincount(actual * size + predicted, minlength=size**2)
        return cls(classes, counts.reshape(size, size))

    @property
    def total(self) -> int:
        """All cases."""
        return int(self.counts.sum())

    @property
    def accuracy(self) -> float:
        """The share of cases on the diagonal."""
        return float(divide(self.counts.trace(), self.total))

    @cached_property
    def per_class(self) -> Confusion:
        """Each class against the rest, as arrays in the order of `classes`."""
        tp = self.counts.diagonal()
        fp, fn = self.counts.sum(axis=0) - tp, self.counts.sum(axis=1) - tp
        return Confusion(tp, fp, fn, self.total - tp - fp - fn)

    def one_against_rest(self, positive: Any) -> Confusion:
        """The 2 x 2 matrix with one class as positive."""
        index = self.classes.index(positive)
        return Confusion(*(int(getattr(self.per_class, cell)[index]) for cell in CELLS))

    def average(self, metric: str, kind: str, *, skip_undefined: bool = False) -> float:
        """The macro, micro or weighted average of a metric.

        An undefined class counts as 0, as in scikit-learn, unless `skip_undefined` leaves it out.
        """
        if kind == "micro":
            pooled = Confusion(*(getattr(self.per_class, cell).sum() for cell in CELLS))
            return float(METRICS[metric].of(pooled))
        values: Floats = METRICS[metric].of(self.per_class)
        weights = {"macro": np.ones(values.size), "weighted": self.per_class.positives}[kind]
        if skip_undefined:
            weights = weights * ~np.isnan(values)
        return float(divide(np.nansum(values * weights), weights.sum()))

    def undefined_classes(self, metric: str) -> tuple[Any, ...]:
        """The classes for which the metric is 0/0."""
        undefined = np.isnan(METRICS[metric].of(self.per_class))
        return tuple(self.classes[index] for index in np.flatnonzero(undefined))
