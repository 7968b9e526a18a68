"""An installed release, whose programs are run from outside."""

import ast
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.releases.sets import HERE
from tests.support.service import clean_environment


class Release:
    def __init__(self, path):
        """`path` is a checkout with a `.venv`, or the `bin` folder of an environment."""
        path = Path(path).absolute()
        self.bin = path / ".venv/bin" if (path / ".venv").exists() else path
        if not (self.bin / "sudoku-manage").exists():
            raise SystemExit(f"Ninefold is not installed in {path}. Run `make test` there first.")

    def commit(self):
        where = "import twisted_server; print(*twisted_server.__path__)"
        source = self._python("-c", where).strip()
        git = ["git", "-C", source, "describe", "--always", "--dirty", "--abbrev=7", "--exclude=*"]
        commit = subprocess.run(git, capture_output=True, text=True).stdout.strip()
        if not commit or commit.endswith("-dirty"):
            raise SystemExit(f"{source} is not in a clean checkout. Name the set with --name.")
        return commit

    def samples(self):
        return self._python("-m", "tests.releases.samples")

    def protocol_types(self):
        """Those of its requests, and those of its messages."""
        code = "from tests.releases.forms import protocol_types; print(protocol_types())"
        return ast.literal_eval(self._python("-c", code))

    def _python(self, *arguments):
        """Runs beside a copy of the sampler alone, so that it cannot import today's Ninefold."""
        with tempfile.TemporaryDirectory() as scratch:
            package = Path(scratch, "tests", "releases")
            package.mkdir(parents=True)
            for folder in (package, package.parent):
                (folder / "__init__.py").touch()
            for name in ("forms.py", "samples.py"):
                shutil.copy(HERE / name, package)
            return subprocess.check_output(
                [self.bin / "python", "-E", "-B", *arguments],
                cwd=scratch,
                env=clean_environment(),
                text=True,
            )
