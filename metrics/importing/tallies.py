"""Tables of counts. Read as one case a row, they would give believable and wrong numbers."""

from typing import Any

import numpy as np

from .findings import Refusal
from .limits import MOST_CLASSES
from .reading import Reading
from .vocabulary import COUNT


def refuse_a_cross_table(reading: Reading) -> None:
    """`pd.crosstab` writes a row and a column of whole numbers for each class."""
    size, others = reading.table.lines.size, reading.others
    is_square = size == len(reading.truth.keys) == len(others) > 1
    if is_square and all(column.is_whole for column in others):
        numbers = np.array([column.numbers for column in others])
        if np.nanmin(numbers) >= 0 and np.nanmax(numbers) > 1:
            raise Refusal("cross_table")


def refuse_counted_rows(reading: Reading, actual: Any, output: Any) -> None:
    """R's `as.data.frame(table(...))` has a row for each pair of values, with its count."""
    counts = reading.weights
    if not (counts and counts.is_whole and COUNT.fullmatch(counts.name)):
        return
    if actual.size > MOST_CLASSES**2:
        return
    pairs = set(zip(actual.tolist(), output.tolist(), strict=True))
    # No pair comes twice, though most outputs do.
    if len(pairs) == actual.size > 1.4 * np.unique(output).size:
        raise Refusal("table_of_counts", name=counts.name)
