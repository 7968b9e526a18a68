"""The Dockerfile's commands and the compose file's settings, run without a container engine."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

from ruamel.yaml import YAML

from tests.support.service import Service, clean_environment
from tests.test_hosting import host_a_race
from twisted_server.tap import HTTP_PORT, TCP_PORT

PROJECT = Path(__file__).parents[2]
STEPS = re.findall(r"^([A-Z]+) (.*)", (PROJECT / "Dockerfile").read_text(), re.MULTILINE)
LAST = dict(STEPS)
COMPOSED = YAML().load(PROJECT / "compose.yaml")["services"]["ninefold"]


def build(image, data):
    """Returns the folder of the programs. Dependencies are borrowed, so no network is needed."""
    source, programs = image / "src", image / "python/bin"
    source.mkdir(parents=True)
    venv.create(programs.parent, symlinks=True, with_pip=True)
    [packages] = programs.parent.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    environment = clean_environment() | {
        "PATH": f"{programs}:{os.defpath}",
        "SUDOKU_DATA": str(data),
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # which, in pip, turns the isolation off
    }
    for instruction, words in STEPS:
        if instruction == "COPY":
            *paths, target = words.split()
            for path in paths:
                copy = shutil.copytree if (PROJECT / path).is_dir() else shutil.copy
                copy(PROJECT / path, source / target)
        elif instruction == "RUN":
            command = words.replace(LAST["USER"], str(os.getuid()))
            subprocess.run(command, shell=True, check=True, cwd=source, env=environment)
    return programs


def test_the_images_commands_give_a_healthy_server_that_hosts_a_race(tmp_path):
    programs = build(tmp_path / "image", tmp_path / "data")
    service = Service(tmp_path / "data", programs)

    def check_health():
        check = LAST["HEALTHCHECK"].replace(str(HTTP_PORT), str(service.http_port))
        python, *arguments = json.loads(check.removeprefix("CMD "))
        return subprocess.run([programs / python, *arguments], capture_output=True).returncode

    try:
        host_a_race(service.start(json.loads(LAST["CMD"])))
        assert check_health() == 0
    finally:
        service.finish()
    assert check_health() == 1


def test_the_compose_file_keeps_the_data_and_reaches_the_ports():
    [volume] = COMPOSED["volumes"]
    assert LAST["ENV"] == f"SUDOKU_DATA={volume.partition(':')[2]}"
    inner_ports = {int(each.rpartition(":")[2]) for each in COMPOSED["ports"]}
    assert inner_ports == set(map(int, LAST["EXPOSE"].split())) == {TCP_PORT, HTTP_PORT}
