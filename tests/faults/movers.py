"""Players who keep moving through a fault, and remember what they were told."""

import threading

from tests.support.service import wait_for

PAUSE_S = 0.025  # 40 moves a second, which is within the rate limit
FIRST_SEQ = 1000  # above the requests that set a game up


class Mover:
    """Writes on a grid of its own in a pattern, so that any lost or repeated move shows."""

    def __init__(self, peer):
        self.peer = peer
        self.acknowledged = self.unanswered = 0  # counts, over all its connections
        self._grid = peer.grid()
        self._cells = [cell for cell, value in enumerate(self._grid) if not value][1:]
        self._seq = FIRST_SEQ

    def start(self):
        self._sent, self._stopping = {}, threading.Event()
        self._thread = threading.Thread(target=self._keep_moving, daemon=True)
        self._thread.start()

    def stop(self):
        self._stopping.set()
        self._thread.join()

    def answers(self):
        answers = [each for each in self.peer.heard if each.get("seq") in self._sent]
        return {each["seq"]: each.get("result") or each["code"] for each in answers}

    def settle(self, snapshot):
        """Check that the server holds the moves that it took, and no others."""
        answers = self.answers()
        for seq, (cell, value) in self._sent.items():
            answer = answers.get(seq)
            assert answer in ("ok", "unavailable", None)
            assert answer != "ok" or seq <= snapshot["last_seq"], f"move {seq} was lost"
            if answer != "unavailable" and seq <= snapshot["last_seq"]:
                self._grid[cell] = value
            self.acknowledged += answer == "ok"
            self.unanswered += answer is None
        assert snapshot["grids"][0] == self._grid

    def _keep_moving(self):
        while not self._stopping.wait(PAUSE_S):
            self._seq += 1
            cell, value = self._cells[self._seq % len(self._cells)], self._seq % 17
            self._sent[self._seq] = cell, value
            self.peer.send("change_cell", seq=self._seq, cell=cell, value=value)


class Movers(list):
    """Races of two, one player over each transport. They move while this is entered."""

    def __init__(self, service, rooms=1):
        self._service = service
        for _ in range(rooms):
            ada = service.login("Ada", "tcp", room=None)
            self.code = ada.create_room(kind="16x16", feedback="none", duration_s=3600)
            ben = service.login("Ben", "ws", room=self.code)
            ada.do("start")
            self.extend([Mover(ada), Mover(ben)])

    def __enter__(self):
        self.start()
        self.await_progress()
        return self

    def __exit__(self, failure, *rest):
        if failure:
            self.stop()
            return
        self.await_progress()
        self.stop()
        for mover in self:
            mover.settle(mover.peer.do("get_grid")["snapshot"])

    def start(self):
        for mover in self:
            mover.start()

    def stop(self):
        for mover in self:
            mover.stop()

    def counts(self, answer):
        return [list(mover.answers().values()).count(answer) for mover in self]

    def await_progress(self):
        before = self.counts("ok")
        wait_for(lambda: all(map(int.__gt__, self.counts("ok"), before)), "more moves to be taken")

    def come_back(self):
        """After the server has gone, and is there again."""
        for number, mover in enumerate(self):
            mover.peer.expect_closed()
            peer = self._service.login(transport=("tcp", "ws")[number % 2], token=mover.peer.token)
            mover.settle(peer.entry["snapshot"])
            mover.peer.close()
            mover.peer = peer
