"""What a user may settle. None leaves it to the reader, which guesses or asks."""

from dataclasses import dataclass

TASKS = ("binary", "multiclass", "regression")
# In order of strength: a weaker one is more likely to be part of a cell.
SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
DECIMAL_MARKS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class Form:
    """How the file is written. `separator` is a key of `SEPARATORS`."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None


@dataclass(frozen=True)
class Choices:
    """What the table means. A column is a name or a position from 1."""

    truth: str | int | None = None
    score: str | int | None = None
    prediction: str | int | None = None
    positive: str | int | None = None
    lower_is_positive: bool = False
    task: str | None = None
    decimal: str | None = None
