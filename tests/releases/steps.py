"""Carries out a transcript's steps on a server. A step is one of these:

    {"player": NAME, "send": [REQUEST, ...]}    connects first, if need be
    {"player": NAME, "hang_up": true}
    {"press": ADMIN_PATH, "fields": {...}}
    {"download": ADMIN_PATH}                    has an `answer`
    {"manage": [ARGUMENT, ...]}                 has an `answer`

Its `heard` holds the messages that followed, by player.
"""

import json

from tests.releases.server import ADMIN_PASSWORD
from tests.support.admin import Admin, notices

PRESS_ATTEMPTS = 5


class Driver:
    def __init__(self, server, transport="tcp"):
        self.peers = {}
        self.admin = Admin(server, ADMIN_PASSWORD)
        self._server = server
        self._transport = transport

    def perform(self, step):
        if "manage" in step:
            return json.loads(self._server.manage(*step["manage"]))
        if "download" in step:
            return json.loads(self.admin.get(step["download"]))
        if "press" in step:
            press(self.admin, step["press"], **step["fields"])
        elif "hang_up" in step:
            self.peers[step["player"]].close()
        else:
            if step["player"] not in self.peers:
                self.peers[step["player"]] = self._server.connect(self._transport, echo=False)
            for request in step["send"]:
                self.peers[step["player"]].send(**request)
        return None


def press(admin, path, **fields):
    """A command expires, undone, if a busy service does not take it in time. It is sent again."""
    for _ in range(PRESS_ATTEMPTS):
        page = admin.post(path, **fields)
        if "The service is not running" not in "".join(notices(page)):
            break
    assert '<li class="error">' not in page, notices(page)
