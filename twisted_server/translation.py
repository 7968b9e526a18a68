"""gettext for the code that knows no Django.

It reads the same catalogues as the admin, in `twisted_server/locale`. Texts are English except
inside `in_language`, or on a thread where the admin is answering in another language. So the
protocol's messages do not depend on where the server runs.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import NullTranslations, translation
from pathlib import Path

LOCALE_FOLDER = Path(__file__).with_name("locale")
DOMAIN = "django"  # the only one that Django's `makemessages` writes for Python

_chosen_locale: ContextVar[str | None] = ContextVar("chosen_locale", default=None)
_active_locale: Callable[[], str | None] | None = None


@contextmanager
def in_language(locale: str) -> Iterator[None]:
    """For a locale such as `de` or `pt_BR`. One without a catalogue gives English."""
    token = _chosen_locale.set(locale)
    try:
        yield
    finally:
        _chosen_locale.reset(token)


def follow(active_locale: Callable[[], str | None]) -> None:
    """Outside `in_language`, ask this function for the locale. The admin passes Django's."""
    global _active_locale
    _active_locale = active_locale


def gettext(text: str) -> str:
    return _catalogue().gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue().ngettext(one, many, count)


def pgettext(context: str, text: str) -> str:
    """For a word that is translated differently by what it names, such as `expert`."""
    return _catalogue().pgettext(context, text)


def gettext_noop(text: str) -> str:
    """Marks a constant for the catalogue. Whoever shows it passes it to `gettext` then."""
    return text


def _catalogue() -> NullTranslations:
    locale = _chosen_locale.get() or (_active_locale and _active_locale())
    return _load(LOCALE_FOLDER, locale or "en")


@cache
def _load(folder: Path, locale: str) -> NullTranslations:
    return translation(DOMAIN, folder, [locale], fallback=True)
