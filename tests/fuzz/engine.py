"""One target under atheris. It is a process of its own, because libFuzzer never returns."""

import random
import sys

import atheris

from tests.fuzz import targets
from tests.fuzz.mutation import mutated


def main(name, *flags):
    with atheris.instrument_imports(include=["twisted_server", "autobahn.websocket.protocol"]):
        target = targets.load(name)

    def mutate(data, longest, seed):
        def mutate_bytes(part):
            return atheris.Mutate(part, min(longest, 2 * len(part) + 16))

        return mutated(data, target, random.Random(seed), mutate_bytes)[:longest]

    mutator = {"custom_mutator": mutate} if hasattr(target, "VALUE") else {}
    atheris.Setup([name, f"-max_len={target.LONGEST}", *flags], target.check, **mutator)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
