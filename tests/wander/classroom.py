"""Three pupils who share two tablets in their group's room, and what each has typed there."""

from collections import defaultdict

from tests.support.served_class import ServedClass
from tests.wander.device import Device


class Classroom:
    """A tablet's `person` is the pupil who is signed in there, or None."""

    def __init__(self, service, browser):
        self.group = ServedClass(service, ["Cai", "Dee", "Eli"])
        self.tablets = [Device(f"tablet {n}", None, browser, service.http) for n in (1, 2)]
        self._teams = dict(zip(self.group.pupils, (1, 1, 2), strict=True))
        self._digits = defaultdict(dict)

    def set_up(self):
        kept = {pupil: {"team": team} for pupil, team in self._teams.items()}
        self.group.set_up(members=kept, teams_by="kept", hints=True, another_puzzle=True)
        for tablet in self.tablets:
            tablet.visit(f"/g/{self.group.code}")

    def look(self):
        for tablet in self.tablets:
            if tablet.screen.is_connected:
                tablet.start_round_trip()
        for tablet in self.tablets:
            tablet.look()

    def hand_over(self, tablet, pupil):
        """Signing in on one tablet signs the pupil out of the other."""
        for other in self.tablets:
            if other.person == pupil:
                other.person = None
        tablet.person = pupil

    def side_of(self, pupil, mode):
        """Whose grid the pupil writes on."""
        return self._teams[pupil] if mode == "teams" else pupil

    def digits(self, match_id, side, sudoku=0):
        """By cell."""
        return self._digits[match_id, side, sudoku]

    def digits_on(self, tablet):
        screen = tablet.screen
        side = self.side_of(tablet.person, screen.last_room["mode"])
        return self.digits(screen.last_deal["match_id"], side, screen.sudoku)
