"""Reading the names from class lists, without a group."""

import datetime
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from adminsite.rosters.lists.entries import entries_of
from adminsite.rosters.lists.layout import best_table, guess_layout
from adminsite.rosters.lists.tables import MOST_ROWS, read_tables
from twisted_server.puzzles.formats import UnreadableFile

pytestmark = pytest.mark.sqlite_only

THREE = ["Sam Lee", "Zoë Müller", "Nan O'Neil"]


def read(data):
    tables = read_tables(io.BytesIO(data.encode() if isinstance(data, str) else data))
    table = tables[best_table(tables)]
    return entries_of(table, guess_layout(table))


def names(data):
    return [entry.name or (entry.line, entry.problem) for entry in read(data)]


def listed(top, row):
    people = enumerate((name.split() for name in THREE), 1)
    return top + "".join(row.format(n=n, first=a, last=b) + "\n" for n, (a, b) in people)


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("", "{first} {last}"),
        ("", "  {first}\u00a0 {last} \n"),
        ("", "{first} {last},"),
        ("", "{n}. {first} {last}"),
        ("", "• {first} {last}"),
        ("", "{last}, {first}"),
        ("", '"{last}, {first}"'),
        ("", "{first},{last}"),
        ("", "{first}\t{last}\tfemale"),
        ("", "{first} {last}, 4b"),
        ("", "{first} {last} <p{n}@school.example>"),
        ("", "{first} {last} 0{n}.02.2017"),
        ("", "{last}, {first};4b"),
        ("", "S100{n};Owls;{first};{last};2017-02-0{n}"),
        ("", "100{n}, {first}, {last}, 4b, 2017-02-0{n}"),
        ("Name,Preferred name,Surname,First name\n", "{first} {last},,,"),
        ("Class 4b\n", "{first} {last}"),
        ("Class 4b\n", "{last}, {first}"),
        ("Autumn 2026\n\n", "{first} {last}"),
        ("Riverside\n", "{n},{first},{last}"),
        ("Name\n", "{last}, {first}"),
        ("Riverside\nMrs Khan\nName\n", "{first} {last}"),
        ("Pupils\nFirst,Last\n", "{first},{last}"),
        ("Name,Class\n", "{last}, {first},4b"),
        ("Name, Class\n", "{first} {last}, Owls"),
        ("Last name, First name\n", "{last}, {first}"),
        ("Name, Vorname;Klasse\n", "{last}, {first};4b"),
        ("Student ID,Student Name,Teacher Name\n", '{n},"{last}, {first}",Ms Khan'),
        ("Student,Pupil's name\n", "100{n},{first} {last}"),
        ("Parent first name,Legal Surname,Legal Forename\n", "Pat{n},{last},{first}"),
        ("sourcedId,username,givenName,familyName\n", "{n},user{n},{first},{last}"),
        ("Name,First name\n", "{first} {last},{first}"),
        ("Name,Surname\n", "{first},{last}"),
        ("sep=;\nKlasse 4b, Frau Roth;;\n;;\nNr.;Name;Vorname\n", "{n};{last};{first}"),
        ("Nom de l'élève;Prénom;Né(e) le\n", "{last};{first};0{n}/02/2017"),
        ("Apellidos|Nombre\n", "{last}|{first}"),
        ("Cognome:Nome\n", "{last}:{first}"),
        ("Фамилия\tИмя\n", "{last}\t{first}"),
        ("Nr   Last name   First name\n", "{n}    {last}      {first}"),
        ("Rhif,Enw,Cyfenw\n", "{n},{first},{last}"),
    ],
)
def test_every_shape_of_list_gives_the_same_names(top, row):
    assert names(listed(top, row)) == THREE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    text = listed("Prénom;Nom\n", "{first};{last}").replace("\n", line_end)
    assert names(text.encode(encoding)) == THREE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann, Bob, Cem", ["Ann", "Bob", "Cem"]),
        ("Lee, Sam", ["Sam Lee"]),
        ("Ann Wu\nLee, Sam\nMartin King, Jr.", ["Ann Wu", "Sam Lee", "Martin King Jr."]),
        ("Pupil 1\nPupil 2\nPupil 3", ["Pupil 1", "Pupil 2", "Pupil 3"]),
        ("Name\nKid01\nKid02", ["Kid01", "Kid02"]),
        ("Anna List\nKlas Berg", ["Anna List", "Klas Berg"]),
        ("NaN,Ann,4b\n2,Bob,4b\n3,Cem,4b", ["Ann", "Bob", "Cem"]),
        ("Pupil A\nPupil B", ["Pupil A", "Pupil B"]),
        ("Sam 2\nAnn\nBob", ["Sam 2", "Ann", "Bob"]),
        ("Ann,Wu\nTom,Last\nSam,Lee", ["Ann Wu", "Tom Last", "Sam Lee"]),
        ("DUPONT;Marie\nROY;Luc", ["Marie DUPONT", "Luc ROY"]),
        ("Roepnaam;Tussenvoegsel;Achternaam\nJan;de;Vries\nEva;;Bos", ["Jan de Vries", "Eva Bos"]),
        ("姓,名\n王,芳\n李,明", ["王 芳", "李 明"]),
        ('"Ann\nBob\nCem', ["Ann", "Bob", "Cem"]),
        ("Name\nAnn\nName\nBob", ["Ann", "Bob"]),
        ("<b>Ann</b>\n=ABS(A1)", ["<b>Ann</b>", "=ABS(A1)"]),
    ],
)
def test_odd_lists(text, expected):
    assert names(text) == expected


def test_lines_without_a_name_are_reported_with_their_number():
    text = 'Name,Note\nAnn,"two\nlines"\n\n,absent\nann@school.example,\nBob,\nCem,\nTotal: 3,\n'
    assert names(text) == [
        "Ann",
        (5, "the name is missing"),
        (6, "this is not a name"),
        "Bob",
        "Cem",
        (9, "this is a total, not a name"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\n \n",
        "First name,Last name\n",
        "1;2\n3;4\n",
        "a@b.c\n",
        "Name,Tutor\n,Ms Khan\n",
        "4b\nS1001",
    ],
)
def test_a_list_with_nothing_usable_has_a_line_to_report(text):
    entries = read(text)
    assert entries
    assert all(entry.problem and entry.line for entry in entries)


def test_a_workbook_with_a_cover_sheet_a_title_and_dates():
    born = datetime.date(2017, 2, 1)
    rows = [[None, n, *reversed(name.split()), born] for n, name in enumerate(THREE)]
    data = workbook(
        Cover=[["Riverside Primary"]],
        Pupils=[["Class 4b"], [], [None, "No", "Surname", "Forename", "Born"], *rows],
    )
    assert [(entry.line, entry.name) for entry in read(data)] == list(enumerate(THREE, 4))


def test_a_workbook_with_a_whole_line_in_each_cell():
    lines = listed("Nr;Name;Vorname\n", "{n};{last};{first}").splitlines()
    assert names(workbook(Sheet=[[line] for line in lines])) == THREE


def test_a_short_name_in_a_workbook_is_not_taken_for_an_empty_cell():
    assert names(workbook(Sheet=[["Nan"], ["Na"], ["Bob"]])) == ["Nan", "Na", "Bob"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\nAnn", "paste the names"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + b"\0\1" * 200, "save it as .xlsx"),
        (b"<html><table><tr><td>Ann", "paste the names"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"Ann\n" * (MOST_ROWS + 1), "one class at a time"),
        (b"Ann" * 2**19, "one class at a time"),
        (b"Ann;" * 501, "line 1 has over 500 columns"),
    ],
    ids=range(7),
)
def test_other_files_are_refused_with_the_cause(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(data)


@given(st.lists(st.sampled_from([*',;\t|:"\n @.#1', "Ann", "Name", "First", "Last", "é", "  "])))
def test_any_text_gives_names_or_reasons(pieces):
    assert all(bool(entry.name) != bool(entry.problem) for entry in read("".join(pieces)))
