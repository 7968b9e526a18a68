import pytest

from twisted_server.wire.errors import Refusal
from twisted_server.wire.names import clean_name, lookalike_key, told_apart


@pytest.mark.parametrize("name", ["\U000e0100", "\u17b4", "\u180b", "\u2800 \u3164", "\u200d"])
def test_a_name_that_draws_nothing_is_refused(name):
    with pytest.raises(Refusal, match="visible"):
        clean_name(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sam", "Sam\U000e0100"),
        ("Sam", "\u0405\u0430m"),  # Cyrillic
        ("Ian", "\u0406an"),
        ("Hana", "\u041d\u0430n\u0430"),
        ("Tom", "\u03a4\u03bfm"),  # Greek
        ("Alex", "AIex"),
        ("IAN", "ian"),
        ("Zo\u00eb", "ZOE\u0308"),
        ("\u041d\u0438\u043d\u0430", "\u043d\u0438\u043d\u0430"),
        ("Stra\u00dfe", "STRASSE"),
    ],
)
def test_these_look_alike(one, other):
    assert lookalike_key(one) == lookalike_key(other)


def test_ordinary_names_stay_apart():
    names = ["Sam", "Pam", "Ana", "Anna", "Zoe", "Zoë", "P1", "P2", "P10", "李", "杏", "דן", "רן"]
    assert len(set(map(lookalike_key, names))) == len(names)


def test_new_names_take_the_lowest_free_number():
    names = ["Sam", "Bob", "sam", "Deleted player", "Deleted player"]
    assert told_apart(names, taken=["Sam", "Sam (3)"]) == ["Sam (2)", "Bob", "sam (4)", *names[3:]]
