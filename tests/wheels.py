"""Checks that Ninefold installs without a compiler on each platform. It asks the package index."""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[1]
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]


def resolve(source, platform, python, *options):
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", source, *options]
    command += ["--no-header", "--no-annotate"]
    command += ["--python-platform", platform, "--python-version", python]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"}
    done = subprocess.run(command, cwd=PROJECT, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{platform}, Python {python}, {source}: {done.stderr}")
    return set(done.stdout.split())


for platform in PLATFORMS:
    for python in PYTHONS:
        resolve("requirements.txt", platform, python, "--only-binary=:all:")
        # An installer takes the newest version that is allowed, even if it must then compile it.
        with_wheels = resolve("pyproject.toml", platform, python, "--only-binary=:all:")
        if to_compile := resolve("pyproject.toml", platform, python) - with_wheels:
            sys.exit(f"{platform}, Python {python}: no wheel for {', '.join(sorted(to_compile))}")
    print(f"{platform}: all wheels, for Python {', '.join(PYTHONS)}")
