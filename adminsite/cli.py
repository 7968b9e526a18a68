"""`sudoku-manage`: Django's command line, on a data folder that is made ready first."""

import os
import sys

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError

from adminsite import installation
from adminsite.config import bootstrap, databases
from adminsite.config.environment import SetupError
from twisted_server.translation import gettext as _

_FOR_HOSTS = [
    *("import_puzzles", "generate_puzzles", "export_puzzles"),
    *("start_game", "end_game", "export_matches", "backup", "restore", "move_to_postgres"),
    "changepassword",
]
_NEED_NO_DATA = {"help", "version", "makemigrations", "extract_texts"}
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
        sys.exit(_("The database failed: {cause}.").format(cause=databases.cause(error)))
    except (KeyboardInterrupt, EOFError):
        sys.exit(_("Interrupted."))
    except BrokenPipeError:  # as in `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _overview() -> str:
    django.setup()
    lines = [_("Usage: sudoku-manage COMMAND [--help]"), ""]
    for name in _FOR_HOSTS:
        command = load_command_class(get_commands()[name], name)
        lines.append(f"  {name:<18}{_(command.help)}")
    return "\n".join([*lines, "", _("`sudoku-manage help` lists Django's own commands too.")])
