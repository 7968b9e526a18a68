import re
from random import Random
from xml.etree import ElementTree

from msgspec.structs import replace

from tests.puzzles.drawing.awkward_rules import awkward_rule, solved_grid
from twisted_server.puzzles.formats.sheet import write_sheet
from twisted_server.puzzles.puzzle import GradedPuzzle
from twisted_server.puzzles.rules import RULE_TYPES, arranged, stated


def sheet(types=(), kind="9x9", **description):
    """The puzzle's part of the page, the solution's, and the puzzle's rules."""
    rng = Random(0)
    solved = solved_grid(kind, rng)
    rules = arranged(awkward_rule(type, solved, rng) for type in types)
    graded = GradedPuzzle(replace(solved, rules=rules, **description), solved.givens, "easy", 1)
    page = "".join(write_sheet([graded], "Club"))
    return *map(ElementTree.fromstring, figures(page)), rules


def figures(page):
    return re.findall(r"<figure.*?</figure>", page.replace("&middot;", "·"), re.DOTALL)


def paragraphs(figure):
    return ["".join(each.itertext()) for each in figure.iter("p")]


def test_each_sort_of_rule_is_stated_once_beside_the_puzzle_and_drawn_in_both_grids():
    puzzle, solution, rules = sheet(RULE_TYPES * 2)
    assert paragraphs(puzzle) == list(stated(rules, 9))
    assert len(paragraphs(puzzle)) == len(RULE_TYPES)
    assert paragraphs(solution) == []
    drawn = [
        [ElementTree.tostring(layer) for layer in each.findall("svg/g[@class='rule-layer']")]
        for each in (puzzle, solution)
    ]
    assert len(drawn[0]) == 2 and drawn[0] == drawn[1]


def test_a_lines_sentence_has_a_piece_of_that_line():
    puzzle, _, _ = sheet(["cage", "zipper"])
    cage, zipper = puzzle.iter("p")
    assert cage.find("svg") is None
    assert zipper.find("svg/g/path[@class='pattern zipper']") is not None


def test_a_setters_words_stay_text():
    words = {"title": "<b>{0}</b>", "author": "A & <i>{author}", "text": "</p><script>\nx"}
    puzzle, _, _ = sheet(**words)
    heading = "".join(puzzle.find("figcaption/b").itertext())
    assert heading == "Puzzle 1 · <b>{0}</b> · by A & <i>{author}"
    assert paragraphs(puzzle) == [words["text"]]


def test_a_classic_has_no_words_and_no_margin():
    puzzle, _, _ = sheet(kind="8x8")
    assert paragraphs(puzzle) == []
    assert puzzle.find("svg").get("viewBox") == "0 0 80 80"


def test_digits_above_9_are_the_games_letters_and_a_variant_says_what_they_count():
    classic, _, _ = sheet(kind="16x16")
    assert {each.text for each in classic.iter("text")} == set("123456789ABCDEFG")
    assert paragraphs(classic) == []
    killer, _, _ = sheet(["cage"], kind="12x12")
    assert paragraphs(killer)[-1].endswith("A is 10, and so on up to C, which is 12.")


def test_a_text_that_is_too_long_to_stand_beside_the_grid_goes_under_it_whole():
    for text, style in (("Short.", "setter"), ("A line.\n" * 40, "setter long")):
        puzzle, _, _ = sheet(["cage"], text=text)
        assert puzzle.findall("div/p")[-1].get("class") == style
