"""Rows inside a table that are not cases: empty rows, comments, repeated headers and summaries."""

import re
from typing import Any

import numpy as np

from ..arithmetic import Mask
from .arrow import matching, where
from .vocabulary import COMMENT, SUMMARY, is_missing, is_number

_BLANK = r"^[\s\x{a0}\x{3000}\x1a]*$"
_TAIL = 12  # a summary block is at most this long


def find_asides(cells: Any, header: list[str] | None) -> dict[str, Mask]:
    """Mark the rows of each kind, by the code of its note."""
    empty = _all_match(cells, [_BLANK] * cells.num_columns)
    comments = _all_match(cells, [f"^{COMMENT}"])
    if comments.sum() > (~empty).sum() / 2:  # then it is how the first column is written
        comments[:] = False
    lone = [r"^\s*#([^NDVR]|[A-Z][a-z])", *[_BLANK] * (cells.num_columns - 1)]
    found = {
        "empty": empty,
        "comment_rows": comments | _all_match(cells, lone),
        "summary_rows": _summaries(cells, empty),
    }
    if header:
        names = [_any_spacing(name) for name in header]
        found["repeated_header"] = _all_match(cells, names) & ~empty
    return found


def _any_spacing(name: str) -> str:
    words = ("".join(f"\\x{{{ord(letter):x}}}" for letter in word) for word in name[:200].split())
    return r'(?i)^[\s\x{feff}"]*' + r"\s+".join(words) + r'[\s"]*$'


def _all_match(cells: Any, patterns: list[str]) -> Mask:
    """Rows whose cells match the patterns in turn. Each column looks only at the rows still in."""
    found = np.ones(cells.num_rows, bool)
    for column, pattern in zip(cells.columns, patterns, strict=False):
        found[found] = matching(where(column, found), pattern)
        if not found.any():
            break
    return found


def _summaries(cells: Any, empty: Mask) -> Mask:
    """A summary row is a word such as Total among numbers. "Average" can also be a class."""
    found = np.zeros(cells.num_rows, bool)
    tail = np.flatnonzero(~empty)[-_TAIL:]
    for index in tail[::-1]:
        row = [column[int(index)].as_py().strip() for column in cells.columns]
        words = [at for at, cell in enumerate(row) if not is_number(cell) and not is_missing(cell)]
        word = re.fullmatch(f"({SUMMARY}) ?:?", row[words[0]], re.I) if len(words) == 1 else None
        if word and matching(cells.column(words[0]), _any_spacing(word[0])).sum() == 1:
            found[index] = True
        elif sum(map(bool, row)) > 1:  # a footnote may follow a summary, but no case does
            break
    found |= _all_match(cells, [r"(?i)^\s*(sub-?total|소 ?계)"])
    return found
