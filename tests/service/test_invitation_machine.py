"""Whatever crosses with whatever, both sides see an invitation end once, and in the same way."""

from collections import defaultdict
from itertools import combinations

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from twisted.logger import capturedLogs

from tests.service.rig import Rig

players = st.integers(0, 2)
READY = {"room": None, "features": ["invitations"]}


class InvitationMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.capture = capturedLogs()
        self.logged = self.capture.__enter__()
        self.rig = Rig(invitation_s=20)
        self.links = [self.rig.login(name, **READY) for name in ("Ada", "Ben", "Cy")]
        self.logins = [link.last("connection_info") for link in self.links]
        self.seen = [defaultdict(list) for _ in self.links]
        self.contacts = [{} for _ in self.links]
        for one, other in combinations(range(3), 2):
            self.befriend(one, other)

    def teardown(self):
        self.settle(0.5)
        self.capture.__exit__(None, None, None)

    def id_of(self, player):
        return self.logins[player]["player_id"]

    def send(self, player, type, **fields):
        if self.links[player]:
            self.links[player].send(type, **fields)

    def pick(self, latest):
        invitations = list(self.rig.store.social.by_id.values())
        return invitations[-1 - latest % len(invitations)] if invitations else None

    @rule(one=players, other=players)
    def befriend(self, one, other):
        self.rig.store.social.set_contact_link(self.id_of(other), f"link{other}")
        self.send(one, "add_contact", link=f"link{other}")
        self.rig.wait(0.1)
        self.send(other, "add_contact", player_id=self.id_of(one))
        self.rig.wait(0.1)

    @rule(one=players, other=players, how=st.sampled_from(["remove_contact", "block"]))
    def part(self, one, other, how):
        self.send(one, how, player_id=self.id_of(other))

    @rule(sender=players, receiver=st.none() | players)
    def invite(self, sender, receiver):
        self.send(sender, "invite", player_id=None if receiver is None else self.id_of(receiver))
        self.rig.wait(0.055)

    @rule(
        answers=st.lists(
            st.tuples(players, st.sampled_from(["accept", "decline", "cancel_invitation"])),
            min_size=1,
            max_size=3,
        ),
        latest=st.integers(0, 2),
        by_link=st.booleans(),
    )
    def answer_at_once(self, answers, latest, by_link):
        if invitation := self.pick(latest):
            link = invitation.link if by_link else None
            for player, answer in answers:
                self.send(player, answer, invitation_id=invitation.invitation_id, link=link)

    @rule(player=players)
    def drop_or_return(self, player):
        self.read()
        if link := self.links[player]:
            link.session.connection_lost()
            self.links[player] = None
        else:
            self.contacts[player] = {}
            self.links[player] = self.rig.connect()
            self.send(player, "login", token=self.logins[player]["token"], features=["invitations"])

    @rule(seconds=st.sampled_from([0.5, 19.9]))
    def settle(self, seconds):
        self.rig.wait(seconds + 0.5)
        while (
            due := self.rig.store.social.next_expiry()
        ) and due < self.rig.core.runtime.clock.now() + 200:
            self.rig.wait(0.5)
        self.read()
        social = self.rig.store.social
        for player, link in enumerate(self.links):
            if link is None:
                continue
            for invitation in social.by_id.values():
                if self.id_of(player) in invitation.parties:
                    assert self.seen[player][invitation.invitation_id][-1] == invitation.state
            online = {self.id_of(each) for each in range(3) if self.links[each]}
            assert {
                each: (contact["state"], contact["presence"] not in (None, "offline"))
                for each, contact in self.contacts[player].items()
                if contact["state"] != "none"
            } == {
                tie.other.player_id: (
                    tie.standing,
                    tie.standing == "contact" and tie.other.player_id in online,
                )
                for tie in social.ties(self.id_of(player))
                if tie.standing != "none"
            }

    def read(self):
        for player, link in enumerate(self.links):
            for message in link.take() if link else ():
                if message["type"] == "invitation":
                    self.seen[player][message["invitation_id"]].append(message["state"])
                elif message["type"] == "contacts":
                    self.contacts[player] |= {c["player_id"]: c for c in message["contacts"]}

    @invariant()
    def no_invitation_has_two_ends_or_comes_back(self):
        self.read()
        for invitation_id in self.rig.store.social.by_id:
            stories = [seen[invitation_id] for seen in self.seen]
            assert len({state for story in stories for state in story} - {"pending"}) <= 1
            for story in stories:
                assert story == sorted(story, key=lambda state: state != "pending")
        assert [event for event in self.logged if "log_failure" in event] == []


TestInvitationMachine = InvitationMachine.TestCase
TestInvitationMachine.settings = settings(max_examples=150, stateful_step_count=25)
