"""Fuzz our parsers with atheris. The corpus grows in .fuzz_cache/, where findings are kept too."""

import faulthandler
import re
import shlex
import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path

from tests.fuzz import targets
from tests.fuzz.campaign import HANG_S, fuzz


def main():
    options = _options()
    if options.replay:
        return _replay(options.targets[0], options.replay)
    if not find_spec("atheris"):
        print(f"Fuzzing needs atheris: {sys.executable} -m pip install atheris", file=sys.stderr)
        return 2
    print(f"{'target':10}{'runs':>11}{'seconds':>9}{'edges covered':>15}{'corpus':>8}", flush=True)
    failures = {}
    for name in options.targets or targets.NAMES:
        result = fuzz(name, options.seconds, options.seeds)
        figures = f"{result.runs:11,}{result.seconds:9.0f}{result.edges:15,}{result.inputs:8,}"
        print(f"{name:10}{figures}{'  FAILED' if result.failed else ''}", flush=True)
        if result.failed:
            failures[name] = result
    for name, result in failures.items():
        _report(name, result)
    return 1 if failures else 0


def _options():
    parser = ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help=f"{', '.join(targets.NAMES)} [all]")
    add("--seconds", type=int, default=30, metavar="N", help="for each target [30]")
    add("--seeds", type=Path, action="append", default=[], metavar="FOLDER", help="more inputs")
    add("--replay", type=Path, metavar="FILE", help="check this one input; needs no atheris")
    options = parser.parse_args()
    if unknown := [name for name in options.targets if name not in targets.NAMES]:
        parser.error(f"there is no target {unknown[0]}; choose from {', '.join(targets.NAMES)}")
    if options.seconds < 1:
        parser.error("--seconds must be 1 or more")
    if missing := [folder for folder in options.seeds if not folder.is_dir()]:
        parser.error(f"{missing[0]} is not a folder")
    if options.replay and not (len(options.targets) == 1 and options.replay.is_file()):
        parser.error("--replay needs one target, and a file that exists")
    return options


def _replay(name, file):
    target = targets.load(name)
    faulthandler.dump_traceback_later(HANG_S, exit=True)
    target.check(file.read_bytes())
    print("This input passes.")
    return 0


def _report(name, result):
    log = result.log.read_text(errors="replace")
    cause = re.search(r"(?<=Python exception: ===\n).*|libFuzzer: (timeout|out-of-memory).*", log)
    print(f"\n{name}: {cause[0][:300] if cause else 'the fuzzer stopped'}\n  Log: {result.log}")
    if result.finding:
        command = [sys.executable, "-m", "tests.fuzz", name, "--replay", result.finding]
        print(f"  Replay: {shlex.join(command)}")


sys.exit(main())
