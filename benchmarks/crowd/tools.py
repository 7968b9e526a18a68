"""Compiles the load generator and installs the peer, in a folder that git ignores."""

import filecmp
import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
BUILD = HERE / "build"
OLDEST_NODE = 22


class CannotMeasure(Exception):
    """The message says why, for a person."""


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        raise CannotMeasure(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def require(program, purpose):
    if not shutil.which(program):
        raise CannotMeasure(f"`{program}` is not on the PATH. {purpose}")


@cache
def compiled_generator():
    require("cc", "The load generator needs a C compiler.")
    BUILD.mkdir(exist_ok=True)
    program, sources = BUILD / "generator", sorted((HERE / "generator").glob("*.c"))
    output_of("cc", "-O2", "-Wall", "-Wextra", "-o", program, *sources, "-lm")
    return program


@cache
def installed_peer():
    need = f"Colyseus needs Node.js {OLDEST_NODE} or later, with npm; `--only ninefold` does not."
    require("node", need)
    if int(node_version().split(".")[0]) < OLDEST_NODE:
        raise CannotMeasure(f"`node` is version {node_version()}. {need}")
    require("npm", need)
    folder = BUILD / "peer"
    shutil.copytree(HERE / "peer", folder, dirs_exist_ok=True)
    lock, installed_lock = folder / "package-lock.json", folder / "installed-lock.json"
    if not (installed_lock.exists() and filecmp.cmp(lock, installed_lock)):
        output_of("npm", "ci", "--no-audit", "--no-fund", cwd=folder)
        shutil.copy(lock, installed_lock)
    return folder / "server.js"


def node_version():
    return output_of("node", "--version").removeprefix("v")


def colyseus_version():
    manifest = installed_peer().parent / "node_modules/@colyseus/core/package.json"
    return json.loads(manifest.read_text())["version"]
