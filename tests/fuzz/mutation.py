"""Changes that keep an input's syntax, since changed bytes seldom get past a JSON or XML parser."""


def mutated(data, target, chance, mutate_bytes):
    roll = chance.random()
    if roll < 0.3:
        return mutate_bytes(data)
    if roll < 0.5:
        return _with_lines_moved(data, chance)
    if not (values := list(target.VALUE.finditer(data))):
        return mutate_bytes(data)
    old = chance.choice(values)
    if roll < 0.8:
        new = chance.choice(target.AWKWARD)
    elif roll < 0.9:
        new = chance.choice(values)[0]
    else:
        new = mutate_bytes(old[0])
    return data[: old.start()] + new + data[old.end() :]


def _with_lines_moved(data, chance):
    """Drop, move or copy a few lines."""
    lines = data.split(b"\n")
    start = chance.randrange(len(lines))
    span = slice(start, start + chance.choice([1, 1, 1, 2, 4, 9]))
    taken = lines[span]
    if chance.random() < 0.5:
        del lines[span]
    if chance.random() < 0.7:
        at = chance.randint(0, len(lines))
        lines[at:at] = taken
    return b"\n".join(lines)
