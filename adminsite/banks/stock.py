"""Finding banks, and putting puzzles into them."""

from collections.abc import Iterable
from hashlib import sha256

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from adminsite.banks import starter
from adminsite.banks.keys import PuzzleKey
from adminsite.banks.models import LONGEST_BANK_NAME, Bank, Puzzle
from adminsite.banks.naming import bank_labels, banks_called, full_name
from twisted_server.puzzles import puzzle as engine

STARTER_NAME = "Starter"
_STARTER_AT_ONCE = 200

bank_filled = Signal()  # sent when an import or a generation has ended


class BankError(Exception):
    """The text says what is wrong, for the host."""


def install_starter_bank() -> None:
    Bank.objects.create(name=STARTER_NAME, is_starter=True)
    update_starter_bank()


def update_starter_bank() -> None:
    """Add the puzzles that a new version has brought. Those that are there keep their numbers."""
    digest = sha256(starter.PATH.read_bytes()).hexdigest()
    outdated = Bank.objects.filter(is_starter=True).exclude(source_digest=digest)
    if bank := outdated.first():
        puzzles = starter.load()
        for start in range(0, len(puzzles), _STARTER_AT_ONCE):
            add_puzzles(bank, puzzles[start : start + _STARTER_AT_ONCE])
        outdated.update(source_digest=digest)  # last, so that an interrupted update is repeated


def find_bank(name: str) -> Bank:
    if bank := _named(name.strip(), Bank.objects.all(), None):
        return bank
    names = ", ".join(list(bank_labels(Bank.objects.all(), None).values())[:20])
    raise BankError(
        _('There is no bank "{name}". The banks are: {names}.').format(name=name, names=names)
    )


def bank_to_fill(
    name: str, among: QuerySet[Bank] | None = None, owner_id: int | None = None
) -> Bank:
    """The bank of that name, or a new one that is saved only when it gets a puzzle."""
    name = name.strip()
    found = _named(name, Bank.objects.all() if among is None else among, owner_id)
    if not found and not (0 < len(name) <= LONGEST_BANK_NAME and name.isprintable()):
        raise BankError(
            _("A bank's name is 1 to {most} printable characters.").format(most=LONGEST_BANK_NAME)
        )
    bank = found or Bank(name=name, owner_id=owner_id)
    if bank.is_starter:
        raise BankError(
            _("Any player can draw from {bank}, so it is fixed. Choose another name.").format(
                bank=bank
            )
        )
    return bank


def _save_if_new(bank: Bank) -> None:
    if bank.pk is None:
        try:
            with transaction.atomic():
                bank.save()
        except IntegrityError:  # another import has made it meanwhile
            owners = Bank.objects.filter(owner=bank.owner_id)
            bank.pk = banks_called(bank.name, owners, bank.owner_id)[0].pk


def already_held(bank: Bank, puzzles: Iterable[engine.Puzzle]) -> set[PuzzleKey]:
    """The keys of those among some hundred puzzles that the bank has."""
    if bank.pk is None:
        return set()
    keys = [Puzzle.key(puzzle) for puzzle in puzzles]
    alike = bank.puzzles.filter(
        givens__in={key.givens for key in keys},
        regions__in={key.regions for key in keys},
        rules_digest__in={key.rules_digest for key in keys},
    )
    return set(map(PuzzleKey._make, alike.values_list(*PuzzleKey._fields)))


def add_puzzles(bank: Bank, puzzles: list[engine.GradedPuzzle]) -> int:
    """Returns how many were new. Give it few at a time: games wait while it writes."""
    if not puzzles:
        return 0
    rows = {Puzzle.key(graded.puzzle): Puzzle.columns(graded) for graded in puzzles}
    with transaction.atomic():
        _save_if_new(bank)
        # The lock makes imports into one bank take turns, so that each sees the other's puzzles.
        if not Bank.objects.select_for_update(no_key=True).filter(pk=bank.pk).first():
            raise BankError(_("The bank {bank} has been deleted.").format(bank=bank))
        held = already_held(bank, (graded.puzzle for graded in puzzles))
        new = [Puzzle(bank=bank, **columns) for key, columns in rows.items() if key not in held]
        Puzzle.objects.bulk_create(new)
    return len(new)


def _named(name: str, among: QuerySet[Bank], host_id: int | None) -> Bank | None:
    found = banks_called(name, among, host_id)
    if len(found) > 1:
        text = _('Several hosts have a bank "{name}". Name one of these: {names}.')
        names = ", ".join(sorted(f'"{full_name(bank)}"' for bank in found))
        raise BankError(text.format(name=name, names=names))
    return found[0] if found else None
