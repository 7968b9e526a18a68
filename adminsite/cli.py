"""`sudoku-manage`: Django's command line, on a data folder that is made ready first."""

import os
import sys

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError

from adminsite import installation
from adminsite.config import bootstrap, databases
from adminsite.config.environment import SetupError

_FOR_HOSTS = [
    *("import_puzzles", "generate_puzzles", "export_puzzles"),
    *("start_game", "end_game", "export_matches", "backup", "restore", "move_to_postgres"),
    "changepassword",
]
_NEED_NO_DATA = {"help", "version", "makemigrations"}
# These look at the schema as it is, so it must not be migrated behind their back.
_NEED_NO_SCHEMA = {
    *("migrate", "showmigrations", "sqlmigrate", "check"),
    *("backup", "restore", "move_to_postgres"),
}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        bootstrap.choose_settings()
        if sys.argv[1:] in ([], ["-h"], ["--help"]):
            print(_overview())
            return
        if command in _NEED_NO_DATA or {"-h", "--help", "--version"} & set(sys.argv):
            pass
        elif command in _NEED_NO_SCHEMA:
            bootstrap.make_data_folder()
        else:
            installation.prepare()
        execute_from_command_line()
        sys.stdout.flush()
    except SetupError as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database failed: {databases.cause(error)}.")
    except (KeyboardInterrupt, EOFError):
        sys.exit("Interrupted.")
    except BrokenPipeError:  # as in `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _overview() -> str:
    django.setup()
    lines = ["Usage: sudoku-manage COMMAND [--help]", ""]
    lines += (
        f"  {name:<18}{load_command_class(get_commands()[name], name).help}" for name in _FOR_HOSTS
    )
    return "\n".join([*lines, "", "`sudoku-manage help` lists Django's own commands too."])
