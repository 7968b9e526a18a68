"""A shared tablet shows and keeps only what belongs to the pupil who is signed in there."""


def tablets_say_who_is_signed_in(world):
    for tablet in world.classroom.tablets:
        screen, name = tablet.screen, tablet.person.name if tablet.person else ""
        assert screen.member == name, f"{tablet} says {screen.member!r}, and not {name!r}"
        assert name or not screen.is_connected, f"{tablet} is logged in with nobody signed in"
        ways_on = "Sign out|Sign in to .+|" + world.classroom.group.pupils[0].name
        assert screen.offers(ways_on), f"{tablet} lets nobody sign in or out"
        yield


def tablets_keep_no_other_token(world):
    for tablet in world.classroom.tablets:
        kept = tablet.screen.tokens_kept
        assert kept == bool(tablet.person), f"{tablet} keeps {kept} tokens"
        yield


def boards_show_their_own_pupils_digits(world):
    for tablet in world.classroom.tablets:
        screen = tablet.screen
        if screen.has_keypad:
            typed = world.classroom.digits_on(tablet)
            expected = [typed.get(cell, given) for cell, given in enumerate(screen.givens)]
            assert [cell.digit for cell in screen.cells] == expected, f"{tablet} lacks {expected}"
            yield


def results_are_with_the_right_pupil(world):
    classroom = world.classroom
    for match in world.host.matches:
        if match["room"] != classroom.group.code:
            continue
        left = {each["player_id"]: each["cells_left"] for each in match["standings"]}
        sides = {p.player_id: classroom.side_of(p, match["mode"]) for p in classroom.group.pupils}
        typed = {side: len(classroom.digits(match["match_id"], side)) for side in sides.values()}
        missing = {side for side, count in typed.items() if count} - set(map(sides.get, left))
        assert not missing, f"{missing} have no result in {match}"
        blanks = {count + typed[sides[player_id]] for player_id, count in left.items()}
        assert len(blanks) <= 1, f"the pupils typed {typed}, which does not fit {match}"
        yield
