"""A pseudo-language, made from the texts that `extract_texts` really finds.

It stands in for Russian, so that Django's own texts and dates have no Latin letters either. Any
Latin word that is left on a page has therefore not been through a catalogue.
"""

import re
import shutil
import subprocess
from io import StringIO
from string import ascii_letters

import pytest
from django.core.management import call_command
from django.test import override_settings
from django.utils import translation

from tests.admin.conftest import chosen_database, installation, planning  # noqa: F401

_LOWER = "абцдефгхийклмнопярстувшжыз"
_CYRILLIC = str.maketrans(ascii_letters, _LOWER + _LOWER.upper())
_NOT_WORDS = re.compile(r"(\{[^}]*\}|%(?:\(\w+\))?[.\d]*[a-z]|<[^>]*>|&\w+;|\\.)")
_HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: {}\\n"'


def _pseudo(text):
    pieces = _NOT_WORDS.split(text)
    pieces[::2] = (piece.translate(_CYRILLIC) for piece in pieces[::2])
    return "".join(pieces)


def _translate(template):
    """`msgen` copies each text into its translation, which is then spelled in Cyrillic."""
    copied = subprocess.check_output(["msgen", "--no-wrap", template], text=True)
    entries = copied.split("\n\n")[1:]
    translated = (
        re.sub(
            r'(?m)^(msgstr\S* )(".*(?:\n".*)*)', lambda found: found[1] + _pseudo(found[2]), each
        )
        for each in entries
    )
    return "\n\n".join([_HEADER.format("nplurals=2; plural=(n != 1);"), *translated])


@pytest.fixture(scope="session")
def pseudo_catalogues(tmp_path_factory):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed")
    folder = tmp_path_factory.mktemp("pseudo") / "locale"
    messages = folder / "ru" / "LC_MESSAGES"
    messages.mkdir(parents=True)
    with override_settings(LOCALE_PATHS=[folder]):
        call_command("extract_texts", stdout=StringIO())
    for template in folder.glob("*.pot"):
        compiled = messages / f"{template.stem}.mo"
        command = ["msgfmt", "--check-format", "--output-file", compiled, "-"]
        subprocess.run(command, input=_translate(template), encoding="utf-8", check=True)
    return folder


@pytest.fixture
def pseudo_language(pseudo_catalogues, settings, monkeypatch, client):
    settings.LOCALE_PATHS = [pseudo_catalogues]
    settings.LANGUAGES = [*settings.LANGUAGES, ("ru", "Pseudo")]
    monkeypatch.setattr("twisted_server.translation.LOCALE_FOLDER", pseudo_catalogues)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "ru"
    yield
    translation.deactivate()  # Django leaves the last request's language active
