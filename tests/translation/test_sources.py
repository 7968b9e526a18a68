"""Finds the unmarked sentences that no visit to a page would show, such as errors."""

import ast
import re

from adminsite.config import folders

MARKERS = {"_", "gettext", "gettext_lazy", "gettext_noop", "ngettext", "pgettext_lazy"}
LOGGERS = {"warning", "exception", "log_change"}
SENTENCE = re.compile(r"([A-Z][a-z]*|\{\}) .*[a-z]{2}.*[.?]\s*")
# The adapter speaks to the service, whose messages are English. The rest is for developers.
EXEMPT = re.compile(r"adapter/|migrations/|starter/|extract_texts")


def unmarked_sentences(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring
    if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in MARKERS | LOGGERS:
        return
    if isinstance(node, ast.Constant | ast.JoinedStr):
        parts = getattr(node, "values", [node])
        text = "".join(
            str(each.value) if isinstance(each, ast.Constant) else "{}" for each in parts
        )
        if SENTENCE.fullmatch(text):
            yield text
        return
    for child in ast.iter_child_nodes(node):
        yield from unmarked_sentences(child)


def test_every_sentence_in_the_admins_code_is_marked():
    files = (file.relative_to(folders.ADMINSITE) for file in folders.ADMINSITE.rglob("*.py"))
    found = [
        (str(file), text)
        for file in files
        if not EXEMPT.search(file.as_posix())
        for text in unmarked_sentences(ast.parse((folders.ADMINSITE / file).read_bytes()))
    ]
    assert found == []


def test_an_unmarked_sentence_is_found():
    source = 'fail(f"No room {code} is here."); fail(_("It is gone."))'
    assert list(unmarked_sentences(ast.parse(source))) == ["No room {} is here."]
