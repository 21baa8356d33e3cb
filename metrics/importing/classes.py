"""Cells as class labels: one class however it is spelt, and missing values told from classes."""

from dataclasses import dataclass

import numpy as np

from ..arithmetic import Integers, Mask
from .arrow import encode
from .columns import Column
from .findings import Refusal
from .limits import MOST_CLASSES
from .vocabulary import class_key, is_missing, plain

MISSING = -1
_SPELLINGS_A_CLASS = 10


@dataclass(frozen=True, eq=False)
class Labels:
    """`codes` gives each row's position in `keys`, or MISSING."""

    codes: Integers
    keys: list[str]
    spellings: dict[str, list[str]]

    def present(self, rows: Mask | None = None) -> dict[str, str]:
        """The classes in these rows: each key with its first spelling in the file."""
        counts = np.bincount((self.codes if rows is None else self.codes[rows]) + 1)[1:]
        return {self.keys[at]: self.spellings[self.keys[at]][0] for at in np.flatnonzero(counts)}

    def are(self, key: str) -> Mask:
        """Which rows hold this class."""
        code = self.keys.index(key) if key in self.keys else MISSING - 1
        found: Mask = self.codes == code
        return found

    def without(self, keys: list[str]) -> "Labels":
        """The same labels with these classes read as missing."""
        dropped = np.isin(self.codes, [self.keys.index(key) for key in keys])
        return Labels(np.where(dropped, MISSING, self.codes), self.keys, self.spellings)


def too_many_classes(column: Column, role: str) -> Refusal:
    return Refusal("too_many_classes", ask=role, name=column.name, limit=MOST_CLASSES)


def read_labels(column: Column, role: str) -> Labels:
    """Read a whole column as classes, or refuse one with too many."""
    most = MOST_CLASSES * _SPELLINGS_A_CLASS
    if len(column.keys) > MOST_CLASSES + 1:
        raise too_many_classes(column, role)
    indices, distinct = encode(column.cells)
    if len(distinct) > most:
        raise too_many_classes(column, role)
    codes: dict[str, int] = {}
    spellings: dict[str, list[str]] = {}
    lookup = []
    for cell in map(plain, distinct.to_pylist()):
        if is_missing(cell):
            lookup.append(MISSING)
            continue
        key = class_key(cell)
        lookup.append(codes.setdefault(key, len(codes)))
        if cell not in spellings.setdefault(key, []):
            spellings[key].append(cell)
    return Labels(np.array(lookup, np.int16)[indices], list(codes), spellings)
