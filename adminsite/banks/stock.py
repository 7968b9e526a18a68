"""Finding banks, and putting puzzles into them."""

from collections.abc import Iterable

from django.db import transaction

from adminsite.banks import starter
from adminsite.banks.models import LONGEST_BANK_NAME, Bank, Puzzle
from twisted_server.puzzles import puzzle as engine

STARTER_NAME = "Starter"


class BankError(Exception):
    """The text says what is wrong, for the host."""


def install_starter_bank() -> None:
    add_puzzles(Bank.objects.create(name=STARTER_NAME, is_starter=True), starter.load())


def find_bank(name: str) -> Bank:
    if bank := Bank.objects.filter(name__iexact=name.strip()).first():
        return bank
    names = ", ".join(Bank.objects.values_list("name", flat=True)[:20])
    raise BankError(f'There is no bank "{name}". The banks are: {names}.')


def bank_to_fill(name: str) -> Bank:
    """The bank of that name, or a new one that is saved only when it gets a puzzle."""
    name = name.strip()
    if not 0 < len(name) <= LONGEST_BANK_NAME or not name.isprintable():
        raise BankError(f"A bank's name is 1 to {LONGEST_BANK_NAME} printable characters.")
    bank = Bank.objects.filter(name__iexact=name).first() or Bank(name=name)
    if bank.is_starter:
        raise BankError(f"Any player can draw from {bank}, so it is fixed. Choose another name.")
    return bank


def already_held(bank: Bank, puzzles: Iterable[engine.Puzzle]) -> set[tuple[str, str]]:
    """The keys of those among some hundred puzzles that the bank has."""
    if bank.pk is None:
        return set()
    givens = [Puzzle.key(puzzle)[0] for puzzle in puzzles]
    return set(bank.puzzles.filter(givens__in=givens).values_list("givens", "regions"))


def add_puzzles(bank: Bank, puzzles: list[engine.GradedPuzzle]) -> int:
    """Returns how many were new. Give it few at a time: games wait while it writes."""
    if not puzzles:
        return 0
    rows = {Puzzle.key(graded.puzzle): Puzzle.columns(graded) for graded in puzzles}
    with transaction.atomic():
        if bank.pk is None:  # another import may have made it meanwhile
            bank.pk = bank_to_fill(bank.name).pk
            bank.save()
        elif not Bank.objects.filter(pk=bank.pk).exists():
            raise BankError(f"The bank {bank} has been deleted.")
        held = already_held(bank, (graded.puzzle for graded in puzzles))
        new = [Puzzle(bank=bank, **columns) for key, columns in rows.items() if key not in held]
        Puzzle.objects.bulk_create(new)
    return len(new)
