import pytest

from tests.puzzles.formats.samples import FIRST, SECOND, line, outcomes, read
from tests.puzzles.formats.variant_samples import KILLER, THERMO, fpuzzles, link

LINK = link(fpuzzles(THERMO))


def wrapped(text, width=76):
    return [text[at : at + width] for at in range(0, len(text), width)]


@pytest.mark.parametrize("width", [60, 72, 76, 78, 81, len(LINK) - 9])
@pytest.mark.parametrize("quoting", ["", "> ", "  "])
def test_a_wrapped_link_is_read_and_so_is_what_follows_it(width, quoting):
    lines = [quoting + each for each in wrapped(LINK, width)]
    found = outcomes(["Try this:", *lines, line(SECOND), "Regards"])
    assert [(each.line, each.puzzle) for each in found] == [(2, THERMO), (len(lines) + 2, SECOND)]


def test_wrapped_links_may_follow_each_other_and_have_words_after_them():
    *lines, last = wrapped(link(fpuzzles(KILLER)))
    assert read([*wrapped(LINK), *lines, f"{last} Have fun!"]) == [THERMO, KILLER]


def test_a_whole_link_takes_nothing_from_the_next_line():
    assert read([LINK, line(FIRST).replace(".", "0")]) == [THERMO, FIRST]


def test_one_that_has_lost_a_line_is_rejected_once_for_its_line_breaks():
    lines = wrapped(LINK)
    rejected, found = outcomes([*lines[:2], *lines[3:-1], line(FIRST).replace(".", "0")])
    assert (rejected.line, found.puzzle) == (1, FIRST)
    assert "broken over several lines" in rejected.reason


def test_one_in_a_comment_is_still_not_imported():
    (rejected,) = outcomes(wrapped(f"# {LINK}"))
    assert "in a comment" in rejected.reason
