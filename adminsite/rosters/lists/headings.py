"""What schools call the columns of a name, and the words of a title or a total."""
# ruff: noqa: RUF001

import re
import unicodedata
from enum import Enum, auto

import regex


class Heading(Enum):
    FIRST = auto()
    CALLED = auto()  # the first name that they go by
    INFIX = auto()  # as in Jan de Vries
    LAST = auto()
    LEADING_LAST = auto()  # a family name that is said first
    WHOLE = auto()
    NAME = auto()  # beside a first name it is the last, and beside a last name the first
    PERSON = auto()  # "Pupil", which may as well hold a number


def _words(text: str) -> list[str]:
    """In lower case and without accents. `firstName` is two."""
    apart = regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", text)
    bare = regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFKD", apart.casefold()))
    return list(regex.findall(r"[\p{L}\p{M}]+", bare))


def _all(text: str) -> set[str]:
    return set(_words(text))


_HEADINGS = {
    Heading.FIRST: """first firstname firstnames given givenname givennames forename forenames fname
        christianname vorname vornamen prénom prénoms primernombre primeironome nomepróprio voornaam
        voornamen förnamn fornavn etunimi imię imiona keresztnév utónév prenume křestníjméno
        имя імя όνομα 名 名字 الاسمالأول""",
    Heading.CALLED: """preferredname preferredfirstname preferredforename knownas nickname rufname
        roepnaam prénomusage tilltalsnamn kutsumanimi""",
    Heading.INFIX: "tussenvoegsel tussenvoegsels voorvoegsel voorvoegsels namenszusatz",
    Heading.LAST: """last lastname surname familyname lname secondname nachname familienname zuname
        nomfamille apellido apellidos primerapellido apellidopaterno cognom cognoms cognome
        sobrenome apelido achternaam familienaam efternamn etternavn efternavn sukunimi nazwisko
        příjmení priezvisko prezime priimek vezetéknév soyad soyadı soyisim фамилия прізвище επώνυμο
        اسمالعائلة""",
    Heading.LEADING_LAST: "姓 姓氏 성",
    Heading.WHOLE: """fullname displayname vollständigername nomcomplet nombrecompleto nomecompleto
        volledigenaam nominativo фио піб ονοματεπώνυμο 姓名 氏名 名前 성명""",
    Heading.NAME: """name names namen nom noms nombre nombres nome naam namn navn nimi jméno meno
        név nume ime ad adı isim nama 이름 الاسم""",
}
_BY_WORD = {word: heading for heading, words in _HEADINGS.items() for word in _all(words)}
_PERSONS = _all(
    """student students pupil pupils child children learner learners member members player players
    participant participants schüler schülerin schülerinnen schülers schueler kind kindes teilnehmer
    mitglied élève élèves enfant alumno alumna alumnos alumnado estudiante estudiantes alunno alunni
    studente aluno alunos leerling leerlingen elev elever oppilas uczeń ucznia žák öğrenci ученик
    ученика учень 学生 生徒"""
)
_FILLERS = _all("s of the legal and in innen und des der de d du l et del y e a do i en")
_TITLES = _all(
    """class classes classlist roster school primary academy group club teacher klasse klassenliste
    schülerliste schule grundschule schuljahr classe école clase grupo colegio escuela elenco turma
    escola groep klassenlijst klasa класс список"""
)
# Beside a name these may be one too, as in Anna List.
_TITLES_OR_NAMES = _PERSONS | _all("list liste lista register year grade term curso klas klass")
_TOTALS = _all(
    """total totals count sum printed exported generated page gesamt summe anzahl seite effectif
    totale totaal razem итого всего"""
)
_ALSO_NAMES = _all("first last given ad ime nom nama") | _PERSONS
_LONGEST = 60


def heading_of(cell: str) -> Heading | None:
    """None for any other column, such as "Parent's first name" or "User name"."""
    if len(cell) > _LONGEST or re.search(r"\d\d|^\d", cell):
        return None
    words = [word for word in _words(cell) if word not in _FILLERS]
    rest = [word for word in words if word not in _PERSONS]
    if not rest:
        is_alone = len(words) == 1 and not re.search(r"[\d ]", cell)  # unlike "Pupil A"
        return Heading.PERSON if is_alone else None
    joined = "".join(rest)
    unprefixed = (joined.removeprefix(person) for person in _PERSONS)  # as in Schülername
    if found := _BY_WORD.get(joined) or next(filter(None, map(_BY_WORD.get, unprefixed)), None):
        return found
    return Heading.WHOLE if all(word in _BY_WORD for word in rest) else None  # "Last, First"


def may_be_a_name(heading: str) -> bool:
    """Some people are called Last, or Child."""
    return all(word in _ALSO_NAMES or word in _FILLERS for word in _words(heading))


def reads_as_title(text: str) -> bool:
    words = set(_words(text))
    return bool(words & _TITLES) or len(words & _TITLES_OR_NAMES) > 1


def is_total(text: str) -> bool:
    """Such as "Total 28" or "28 pupils"."""
    words = _words(text)
    if not words:
        return False
    has_number = bool(re.search(r"\d", text))
    counts_people = text[0].isdigit() and len(words) == 1 and words[0] in _PERSONS
    return counts_people or (words[0] in _TOTALS and (has_number or words == ["total"]))


def is_nothing_but_a_total(text: str) -> bool:
    """Unlike "Page Smith 20417", which may be a pupil."""
    return is_total(text) and set(_words(text)) <= _TOTALS | _PERSONS | _FILLERS | _TITLES
