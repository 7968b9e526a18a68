"""What our management commands share."""

import sys
from argparse import SUPPRESS
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from rich.console import Console
from rich.progress import Progress


class HostCommand(BaseCommand):
    """Shows only its own options, and fails in one plain line.

    Mark `help` with `gettext_noop`, because argparse cannot take a lazy text.
    """

    requires_system_checks = []
    _called_from_command_line: bool

    def add_base_argument(self, parser: CommandParser, *args: Any, **kwargs: Any) -> None:
        parser.add_argument(*args, **kwargs | {"help": SUPPRESS})

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        def refuse(message: str) -> NoReturn:
            text = _("{command}: {problem}. See --help.")
            parser.exit(2, text.format(command=parser.prog, problem=message) + "\n")

        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.description = _(self.help)
        if self._called_from_command_line:
            parser.error = refuse  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            if not self._called_from_command_line:
                raise
            sys.exit(str(error))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done. Draws only on a terminal."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(label, total=1)
        yield lambda share: progress.update(task, completed=share)
