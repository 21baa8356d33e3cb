"""Large live numbers that are not fractions of the matrix."""

from ui.markup import Child, tag


def readout(name: Child, value: Child, detail: Child = None, colour: str = "ink") -> Child:
    """A tile with a name, a large value and a small detail beside it."""
    return tag(
        ".tile",
        tag(".tile-name", tag("b", name)),
        tag(".tile-value", value, style=f"color:var(--tl-{colour})"),
        tag(".tile-formula", detail),
    )
