"""One number as a person types it."""

import math
import re
import unicodedata


def read_number(text: str) -> float | None:
    """Read 0.71, 0,71, 71% or 129/182. None if it is no finite number, or reads in two ways.

    >>> [read_number(text) for text in ("0,71", "71%", "3/4", "1,200", "high")]
    [0.71, 0.71, 0.75, None, None]
    """
    text = unicodedata.normalize("NFKC", text[:100]).replace("−", "-").strip()
    if "/" in text:
        top, _, bottom = text.partition("/")
        numerator, denominator = read_number(top), read_number(bottom)
        if numerator is None or not denominator or "/" in bottom:
            return None
        value = numerator / denominator
    elif re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        return None
    elif re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+| ?%)?", text):
        value = float(re.sub(" ?%", "e-2", text.replace(",", ".")))
    else:
        return None
    return value if math.isfinite(value) else None
