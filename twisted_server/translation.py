"""gettext for the code that knows no Django.

It reads the same catalogues as the admin, in `twisted_server/locale`. Texts are English except
inside `in_language`, so the protocol's messages do not depend on where the server runs.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations, translation
from pathlib import Path

LOCALE_FOLDER = Path(__file__).with_name("locale")
DOMAIN = "django"  # the only one that Django's `makemessages` writes for Python

_ENGLISH = NullTranslations()
_catalogue = ContextVar("catalogue", default=_ENGLISH)


@contextmanager
def in_language(locale: str) -> Iterator[None]:
    """For a locale such as `de` or `pt_BR`. One without a catalogue gives English."""
    token = _catalogue.set(translation(DOMAIN, LOCALE_FOLDER, [locale], fallback=True))
    try:
        yield
    finally:
        _catalogue.reset(token)


def gettext(text: str) -> str:
    return _catalogue.get().gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.get().ngettext(one, many, count)


def gettext_noop(text: str) -> str:
    """Marks a constant for the catalogue. Whoever shows it passes it to `gettext` then."""
    return text
