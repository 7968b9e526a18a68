"""Filling a bank with new puzzles."""

import itertools
import secrets
from collections.abc import Callable
from contextlib import closing

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from adminsite.banks import stock, workers
from adminsite.banks.models import Bank
from adminsite.common.labels import grouped, puzzle_sort
from twisted_server.puzzles.generator import GenerationFailed
from twisted_server.puzzles.grades import UnreachableGrade, check_reachable
from twisted_server.puzzles.puzzle import Difficulty, Kind
from twisted_server.puzzles.variants import NAMED_VARIANTS, Variant

GENERATED_VARIANTS = ("classic", *NAMED_VARIANTS)
MOST_AT_ONCE = 100_000
# Beyond what a repeated seed explains, this many known puzzles in a row mean there are no more.
FRUITLESS_TRIES = 1000


def generate_puzzles(
    bank: Bank,
    count: int,
    kind: Kind,
    difficulty: Difficulty,
    seed: str | None,
    progress: Callable[[float], None],
    variant: Variant = "classic",
) -> str:
    """Add `count` puzzles that the bank lacks. A seed gives the same ones on any machine."""
    seed = secrets.token_hex() if seed is None else seed
    orders = ((kind, difficulty, variant, f"{seed} {number}") for number in itertools.count())
    patience = FRUITLESS_TRIES + (bank.puzzles.count() if bank.pk else 0)
    added = fruitless = 0
    try:
        check_reachable(kind, difficulty, variant)
        with closing(workers.on_all_cores(workers.generate_one, orders)) as made:
            while added < count:
                is_new = stock.add_puzzles(bank, [next(made)])
                added += is_new
                fruitless = 0 if is_new else fruitless + 1
                if fruitless > patience:
                    raise GenerationFailed(_("it makes only puzzles that the bank has"))
                progress(added / count)
    except UnreachableGrade as error:
        raise stock.BankError(f"{error}.") from None
    except GenerationFailed as error:
        raise stock.BankError(
            _("The generator stopped after {count}: {error}.").format(
                count=grouped(added), error=error
            )
        ) from None
    stock.bank_filled.send(Bank)
    return ngettext(
        "Generated {count} {sort} puzzle into {bank}.",
        "Generated {count} {sort} puzzles into {bank}.",
        added,
    ).format(count=grouped(added), sort=puzzle_sort(difficulty, kind, variant), bank=bank)
