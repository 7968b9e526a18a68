"""Prints samples of every form, as the installed Ninefold codes them, one on each line.

The values are made from the types, so no event, note or field can be left out. They tell fields
apart, and need not make sense as a game.
"""

import itertools
import json

from msgspec import inspect as types

from tests.releases.forms import all_forms, current_format, meaning

FLAG_BITS = 4


class Filler:
    """Makes one sample. Numbers and texts never repeat in it.

    Flags and choices have too few values for that, so they differ from variant to variant: any two
    nearby flags differ in some variant, and every choice is taken in some variant.
    """

    def __init__(self, variant, sparse=False):
        self.variant = variant
        self.sparse = sparse  # whatever may be None is None
        self.variants_needed = 1
        self._numbers = itertools.count(101)
        self._small_numbers = itertools.count()
        self._choices = itertools.count()
        self._flag_patterns = itertools.cycle(range(1, 2**FLAG_BITS - 1))

    def fill(self, type):
        match type:
            case types.Metadata(type=annotated):
                return self.fill(annotated)
            case types.BoolType():
                self._need(FLAG_BITS)
                return bool(next(self._flag_patterns) >> self.variant % FLAG_BITS & 1)
            case types.IntType(le=None):
                return next(self._numbers)
            case types.IntType(ge=least, le=most):
                return least + next(self._small_numbers) % (most - least + 1)
            case types.FloatType():
                return next(self._numbers) + 0.5
            case types.StrType():
                return f"text {next(self._numbers)}"
            case types.BytesType():
                return b"bytes %d" % next(self._numbers)
            case types.LiteralType(values=values):
                return self._choose(sorted(values))
            case types.UnionType(includes_none=True) if self.sparse:
                return None
            case types.UnionType(types=options):
                present = [each for each in options if not isinstance(each, types.NoneType)]
                return self.fill(self._choose(present))
            case types.ListType(item_type=item):
                return [self.fill(item)]
            case types.VarTupleType(item_type=item):
                return (self.fill(item),)
            case types.SetType(item_type=item):
                return {self.fill(item)}
            case types.FrozenSetType(item_type=item):
                return frozenset([self.fill(item)])
            case types.TupleType(item_types=items):
                return tuple(map(self.fill, items))
            case types.DictType(key_type=key, value_type=value):
                return {self.fill(key): self.fill(value)}
            case types.StructType() | types.DataclassType() | types.NamedTupleType():
                return type.cls(**{field.name: self.fill(field.type) for field in type.fields})
        raise NotImplementedError(f"No sample can be made of {type}.")

    def _choose(self, options):
        self._need(len(options))
        return options[(next(self._choices) + self.variant) % len(options)]

    def _need(self, variants):
        self.variants_needed = max(self.variants_needed, variants)


def values_of(form):
    type = types.type_info(form.type)
    variant, needed = 0, 1
    while variant < needed:
        filler = Filler(variant)
        yield filler.fill(type)
        variant, needed = variant + 1, max(needed, filler.variants_needed)
    yield Filler(0, sparse=True).fill(type)


def all_samples():
    for name, form in all_forms().items():
        for text, value in {form.dump(value): value for value in values_of(form)}.items():
            yield {"form": name, "format": current_format(), "text": text, "means": meaning(value)}


if __name__ == "__main__":
    for sample in all_samples():
        print(json.dumps(sample, separators=(",", ":")))
