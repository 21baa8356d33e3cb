"""The `threshold-lab` command."""

import sys
from pathlib import Path


def main() -> None:
    # The app spells its packages `ui` and `metrics`, installed or not.
    sys.path.insert(0, str(Path(__file__).parent))
    from ui.commands.main import run

    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
