import argparse

from tests.releases.recording.release import Release
from tests.releases.recording.whole_set import record
from tests.releases.sets import HERE
from tests.releases.syncing import failed_modes


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.releases")
    commands = parser.add_subparsers(dest="command", required=True)
    recording = commands.add_parser("record", help="make a set with a release's own programs")
    recording.add_argument("--name", help="the set's folder; by default the release's commit")
    syncing = commands.add_parser("sync", help="run a release's bots against today's server")
    syncing.add_argument("--seconds", type=int, default=10, help="in each mode")
    for command in (recording, syncing):
        command.add_argument("release", type=Release, help="a checkout with a .venv, or its bin")
    return parser.parse_args()


def main():
    arguments = parse_arguments()
    if arguments.command == "record":
        target = HERE / (arguments.name or arguments.release.commit())
        if target.exists():
            raise SystemExit(f"{target} exists, and a set is never changed.")
        record(arguments.release, target)
        print(f"Recorded {target}.")
    elif failed := failed_modes(arguments.release, arguments.seconds):
        raise SystemExit(f"Failed in {', '.join(failed)}.")
    else:
        print("Passed in every mode.")


if __name__ == "__main__":
    main()
