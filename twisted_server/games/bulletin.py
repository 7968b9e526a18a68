"""What a room tells its clients about its players: gathered, and in a crowd cut down."""

from collections.abc import Sequence
from itertools import islice

from twisted_server.games import views
from twisted_server.games.crowd import LEADERS, REVIEW_MS, WHOLE_LISTS, WHOLE_SCORES, Crowd
from twisted_server.games.state import Result, RoomState
from twisted_server.wire import messages

Delivery = tuple[Sequence[int], messages.Message]

PAGE = 200


class Bulletin:
    """Collects deliveries for the clients, until they are taken."""

    def __init__(self, state: RoomState, names: dict[int, str]) -> None:
        self.state = state
        self.names = names
        self.pings: dict[int, int | None] = {}
        self.deliveries: list[Delivery] = []
        self.crowd = Crowd(state) if len(state.members) > WHOLE_LISTS else None
        self.review_at: int | None = None
        self._scores: dict[int, int] = {}
        self._scores_for_review: dict[int, int] = {}
        self._arrivals: list[int] = []
        self._arrivals_known: dict[int, int] = {}  # how many of them each newcomer was shown
        self._told_total: int | None = len(state.members)  # None if some were told another

    def tell(self, player_id: int, message: messages.Message) -> None:
        self.deliveries.append(((player_id,), message))

    def announce(self, message: messages.Message, but: int | None = None) -> None:
        """Tell everyone present, who must first know of every player that it may mention."""
        self.send_arrivals()
        audience = self.state.connected()
        if but in audience:
            audience.remove(but)
        self.deliveries.append((audience, message))

    def announce_about(self, player_id: int, message: messages.Message) -> None:
        if self.crowd is None:
            self.announce(message)
            return
        self.send_arrivals()
        self.deliveries += ((told, message) for told, _ in self.crowd.audiences([player_id]))

    def announce_leaving(self, player_id: int, message: messages.Message) -> None:
        if crowd := self.crowd:
            crowd.witnesses.discard(player_id)
        self.announce_about(player_id, message)
        if crowd:
            crowd.note_leaving(player_id)
            if len(self.state.members) <= WHOLE_LISTS:
                self._disperse(crowd)

    def announce_end(self, result: Result) -> None:
        if self.crowd is None:
            self.announce(views.end_game(result, self.names))
            return
        for player_id in self.state.connected():
            self.tell_end(player_id, result)

    def tell_end(self, player_id: int, result: Result) -> None:
        shown = None
        if self.crowd and len(result.placings) > WHOLE_LISTS:
            own = [each for each in result.placings[LEADERS:] if each.player_id == player_id]
            shown = [*result.placings[:LEADERS], *own]
        self.tell(player_id, views.end_game(result, self.names, shown))

    def player(self, player_id: int) -> messages.Player:
        return views.player(self.state, player_id, self.names[player_id], self.pings.get(player_id))

    def players_for(self, player_id: int) -> list[messages.Player]:
        listed = self.crowd.list_for(player_id) if self.crowd else self.state.members
        return [self.player(each) for each in listed]

    def page_of_players(self, offset: int) -> list[messages.Player]:
        return [self.player(each) for each in islice(self.state.members, offset, offset + PAGE)]

    def make_room_for(self, player_id: int) -> None:
        """Call this before an entry, which may be the one that makes a crowd."""
        members = self.state.members
        if self.crowd is None and len(members) >= WHOLE_LISTS and player_id not in members:
            self.send_arrivals()
            self.crowd, self._told_total = Crowd(self.state, founders=members), len(members)

    def spare(self, player_id: int) -> None:
        """Take one who enters out of the news so far: `room` and their list must come first."""
        self.deliveries = [
            ([each for each in audience if each != player_id], message)
            for audience, message in self.deliveries
        ]

    def introduce(self, player_id: int) -> None:
        """Give one who enters their list. Earlier arrivals are then no news to them."""
        self.tell(player_id, self._join(self.players_for(player_id)))
        if self.crowd and not self.crowd.is_known(player_id):
            self._arrivals = [each for each in self._arrivals if each != player_id]
        elif self._arrivals:
            self._arrivals_known[player_id] = len(self._arrivals)

    def gather_score(self, player_id: int, cells_left: int) -> None:
        self._scores[player_id] = cells_left

    def gather_arrival(self, player_id: int) -> None:
        self._arrivals.append(player_id)

    def send_gathered(self) -> None:
        self.send_arrivals()
        if not self._scores:
            return
        scores, self._scores = self._scores, {}
        if self.crowd:
            self._send_crowd_scores(scores)
        else:
            update = messages.UpdatePlayerScore(list(scores.items()))
            self.deliveries.append((self.state.connected(), update))

    def send_arrivals(self) -> None:
        if not self._arrivals:
            return
        arrivals, known_to = self._arrivals, self._arrivals_known
        self._arrivals, self._arrivals_known = [], {}
        players = {player_id: self.player(player_id) for player_id in arrivals}
        if self.crowd:
            for audience, known in self.crowd.audiences(players):
                self.deliveries.append((audience, self._join([players[each] for each in known])))
            return
        audiences: dict[int, list[int]] = {}
        for player_id in self.state.connected():
            audiences.setdefault(known_to.get(player_id, 0), []).append(player_id)
        for shown, audience in audiences.items():
            if news := [players[player_id] for player_id in dict.fromkeys(arrivals[shown:])]:
                self.deliveries.append((audience, messages.PlayerJoin(news)))

    def plan_review(self, now: int) -> None:
        if self.crowd and self.review_at is None:
            self.review_at = now + REVIEW_MS

    def review_crowd(self) -> None:
        """Tell everyone of new leaders, of the scores that have waited, and of the total."""
        self.review_at = None
        if self.crowd is None:
            return
        self._arrivals += self.crowd.review()
        self.send_gathered()
        scores, self._scores_for_review = self._scores_for_review, {}
        for audience, known in self.crowd.audiences(scores):
            update = messages.UpdatePlayerScore([(each, scores[each]) for each in known])
            self.deliveries.append((audience, update))
        if self._told_total != len(self.state.members):
            self._told_total = len(self.state.members)
            self.announce(self._join([]))

    def _join(self, players: list[messages.Player]) -> messages.PlayerJoin:
        total = len(self.state.members)
        if total != self._told_total:
            self._told_total = None
        return messages.PlayerJoin(players, total if self.crowd else None)

    def _send_crowd_scores(self, scores: dict[int, int]) -> None:
        assert self.crowd is not None
        if len(self.state.members) <= WHOLE_SCORES:
            scores, self._scores_for_review = self._scores_for_review | scores, {}
            self.announce(messages.UpdatePlayerScore(list(scores.items())))
            return
        for player_id, cells_left in scores.items():
            self.tell(player_id, messages.UpdatePlayerScore([(player_id, cells_left)]))
            if self.crowd.is_known(player_id):
                self._scores_for_review[player_id] = cells_left

    def _disperse(self, crowd: Crowd) -> None:
        """Lists are whole again."""
        if self._scores_for_review:
            self.review_crowd()
        self.crowd = self.review_at = None
        everyone = [self.player(each) for each in self.state.members]
        unknown = [each for each in everyone if not crowd.is_known(each.player_id)]
        latecomers = [each for each in self.state.connected() if each not in crowd.witnesses]
        self.deliveries.append((list(crowd.witnesses), messages.PlayerJoin(unknown)))
        self.deliveries.append((latecomers, messages.PlayerJoin(everyone)))
