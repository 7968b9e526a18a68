"""Sets up Windows' own Python under Wine, with Ninefold installed, in `.venv/windows`.

`BIN` then has `ninefold`, `sudoku-manage` and `sudoku-bots`, which run there.
"""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]
FOLDER = PROJECT / ".venv/windows"
PYTHON, BIN = FOLDER / "python", FOLDER / "bin"
PACKAGES = PYTHON / "Lib/site-packages"
VERSION = "3.12"
LINKER = "x86_64-w64-mingw32-ld"
DEBIAN_PACKAGES = ["wine", "wine64", "binutils-mingw-w64-x86-64"]
MODULES = {
    "ninefold": "twisted_server.foreground",
    "sudoku-manage": "adminsite",
    "sudoku-bots": "bots",
}
ENVIRONMENT = {
    "WINEPREFIX": str(FOLDER / "prefix"),
    "WINEPATH": f"{PYTHON};{PYTHON / 'Library/bin'}",
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or Wine offers to download .NET and a browser
    "LC_ALL": "C.UTF-8",  # how Wine reads arguments and file names
}


def run(*command):
    subprocess.run(list(map(str, command)), check=True, env=os.environ | ENVIRONMENT)


def install_wine():
    if shutil.which("wine") and shutil.which(LINKER):
        return
    if os.geteuid() or not shutil.which("apt-get"):
        sys.exit(f"Install these first, as Debian calls them: {' '.join(DEBIAN_PACKAGES)}")
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *DEBIAN_PACKAGES)


def install_python():
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba first. It fetches Windows' Python from conda-forge.")
    shutil.rmtree(FOLDER, ignore_errors=True)
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", "-q", "-y", "--prefix", PYTHON, *source, f"python={VERSION}")
    # Wine 8 has no WMI for `platform` to ask, and lacks the function that Rust gets entropy from.
    (PACKAGES / "sitecustomize.py").write_text('import sys\n\nsys.modules["_wmi"] = None\n')
    exports = FOLDER / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
    run(LINKER, "--shared", "-e", "0", "-o", PYTHON / "bcryptprimitives.dll", exports)
    run("wine", "winecfg", "-v", "win10")


def install_ninefold():
    """With uv, since pip would judge the environment markers as for Linux."""
    target = ["--python-platform", "windows", "--python-version", VERSION, "--target", PACKAGES]
    wanted = ["-c", PROJECT / "requirements.txt", "--reinstall-package", "ninefold", PROJECT]
    run(sys.executable, "-m", "uv", "pip", "install", "--quiet", *target, *wanted)


def write_commands():
    """Python under Wine needs pipes for its standard streams, and the tests may give it files."""
    BIN.mkdir(exist_ok=True)
    variables = shlex.join(f"{name}={value}" for name, value in ENVIRONMENT.items())
    for name, module in MODULES.items():
        command = f"env {variables} wine {shlex.quote(str(PYTHON / 'python.exe'))} -m {module}"
        (BIN / name).write_text(f'#!/bin/bash\nexec {command} "$@" > >(cat) 2> >(cat >&2)\n')
        (BIN / name).chmod(0o755)


if __name__ == "__main__":
    install_wine()
    if not BIN.is_dir():
        install_python()
    install_ninefold()
    write_commands()
