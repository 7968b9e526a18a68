"""Three pupils who share two tablets in their group's room, and what each has typed there."""

from collections import defaultdict

from tests.support.served_group import ServedGroup
from tests.wander.device import Device


class Classroom:
    """A tablet's `person` is the pupil who is signed in there, or None."""

    def __init__(self, service, browser):
        self.group = ServedGroup(service, ["Cai", "Dee", "Eli"])
        self.tablets = [Device(f"tablet {n}", None, browser, service.http) for n in (1, 2)]
        self._digits = defaultdict(dict)

    def set_up(self):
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

    def digits(self, match_id, pupil):
        """By cell."""
        return self._digits[match_id, pupil]

    def digits_on(self, tablet):
        return self.digits(tablet.screen.last_deal["match_id"], tablet.person)
