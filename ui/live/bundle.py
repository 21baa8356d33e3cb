"""The component's script and styles. Nothing builds them: the files are joined in order."""

from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

_HERE = Path(__file__).parent
_CORE = (
    "store.js",
    "bindings.js",
    "controls.js",
    "plots.js",
    "image.js",
    "presenter.js",
    "stage.js",
)


def script(*names: str) -> str:
    return "\n".join((_HERE / "js" / name).read_text("utf-8") for name in names)


@cache
def core_script() -> str:
    """Defines `mountStage` and `store`, and knows nothing of Streamlit."""
    return script(*_CORE)


@cache
def styles() -> str:
    """The base first, then every other style sheet."""
    sheets = sorted((_HERE / "css").glob("*.css"), key=lambda path: (path.stem != "base", path))
    return "\n".join(path.read_text("utf-8") for path in sheets)


@cache
def plotly_name() -> str:
    return f"plotly-{version('plotly')}.min.js"


def plotly_js() -> bytes:
    return (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
