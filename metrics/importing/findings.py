"""What the reader has to say, as codes with details. `ui` words them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Note:
    """Something assumed or left aside on the way to a result."""

    code: str
    details: dict[str, Any] = field(default_factory=dict)


def note(code: str, **details: Any) -> Note:
    """A note with its details as keywords."""
    return Note(code, details)


class Refusal(ValueError):
    """No result can be given. `ask` names the choice that would settle it, from `options`."""

    def __init__(
        self, code: str, *, ask: str | None = None, options: Sequence[str] = (), **details: Any
    ) -> None:
        # The message holds no cell or name, so that a log never does.
        super().__init__(f"{code} (choose {ask})" if ask else code)
        self.code, self.ask, self.options, self.details = code, ask, tuple(options), details
