"""Finding a bank by its name. Each host has names of their own, so two banks can have the same."""

from collections import Counter

from django.db.models import QuerySet, Value
from django.db.models.functions import Concat, Lower
from django.db.models.lookups import Exact

from adminsite.banks.models import Bank
from adminsite.common.storable import storable


def full_name(bank: Bank) -> str:
    return f"{bank.name} ({bank.owner})" if bank.owner else bank.name


def bank_labels(banks: QuerySet[Bank], host_id: int | None) -> dict[Bank, str]:
    """For each bank, the shortest text by which `banks_called` finds it."""
    listed = list(banks.select_related("owner"))
    uses = Counter(bank.name.lower() for bank in listed)
    unowned = {bank.name.lower() for bank in listed if bank.owner_id is None}

    def is_clear(bank: Bank) -> bool:
        name = bank.name.lower()
        return uses[name] == 1 or (bank.owner_id == host_id and name not in unowned)

    return {bank: bank.name if is_clear(bank) else full_name(bank) for bank in listed}


def banks_called(text: str, banks: QuerySet[Bank], host_id: int | None) -> list[Bank]:
    """In any letter case. One that is every host's comes first, and then the host's own."""
    wanted = Lower(Value(storable(text)))
    named = list(banks.filter(Exact(Lower("name"), wanted)).select_related("owner"))
    for owner_id in (None, host_id):
        if preferred := [bank for bank in named if bank.owner_id == owner_id]:
            return preferred
    with_owner = Concat("name", Value(" ("), "owner__username", Value(")"))
    return named or list(banks.filter(Exact(Lower(with_owner), wanted)))
