import re

import pytest

from adminsite.banks import stock
from adminsite.banks.models import Bank
from tests.admin.played import race
from tests.games import bench
from tests.support.ruled import mixture
from twisted_server.puzzles.drawing.markup import STYLE

MARKUP = "<img src=x>"


@pytest.fixture
def graded():
    return mixture(title=MARKUP, author=MARKUP)


def sums_drawn(response):
    """For each picture of a grid, the sums of its cages."""
    pictures = re.findall(r'<svg class="grid.*?</svg>', response.text, re.DOTALL)
    return [sorted(map(int, re.findall(r'class="total"[^>]*>(\d+)', each))) for each in pictures]


def test_a_puzzles_pictures_have_its_rules(admin_client, graded):
    bank = Bank.objects.create(name="Killers")
    stock.add_puzzles(bank, [graded])
    page = admin_client.get(f"/admin/banks/puzzle/{bank.puzzles.get().pk}/change/")
    assert sums_drawn(page) == [sorted(graded.solution)] * 2
    (styles,) = re.findall(r'href="([^"]+/rules\.css)"', page.text)
    assert admin_client.get(styles).getvalue().decode().splitlines() == STYLE.splitlines()


def test_a_match_record_has_them_in_the_replay_and_the_solution(admin_client, graded, monkeypatch):
    monkeypatch.setattr(bench, "samples", lambda *_, **__: [graded])
    page = admin_client.get(f"/admin/history/match/{race(['Ada']).pk}/change/")
    assert sums_drawn(page) == [sorted(graded.solution)] * 2
    assert "by <bdi>&lt;img src=x&gt;</bdi>" in page.text
    assert MARKUP not in page.text
