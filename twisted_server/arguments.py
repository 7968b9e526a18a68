"""What the command lines share."""

from argparse import ArgumentTypeError
from collections.abc import Callable

from twisted_server.translation import gettext as _


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and lowest <= int(text) <= highest):
            problem = _("%(text)r is not a whole number from %(lowest)d to %(highest)s")
            bounds = {"lowest": lowest, "highest": f"{highest:,}"}
            raise ArgumentTypeError(problem % {"text": text, **bounds})
        return int(text)

    return parse
