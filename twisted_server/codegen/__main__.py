"""Write the generated files of this checkout."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from twisted_server.codegen.files import GENERATED

COMMAND = "python -m twisted_server.codegen"
REPOSITORY = Path(__file__).parents[2]


def main(arguments: Sequence[str] | None = None, root: Path = REPOSITORY) -> int:
    parser = ArgumentParser(prog=COMMAND, description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if one is stale")
    only_check = parser.parse_args(arguments).check
    status = 0
    for name, render in GENERATED.items():
        path, text = root / name, render()
        if path.is_file() and path.read_text(encoding="utf-8") == text:
            continue
        if only_check:
            print(f"{name} is stale. Run: {COMMAND}", file=sys.stderr)
            status = 1
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"Wrote {name}")
    return status


if __name__ == "__main__":
    sys.exit(main())
