"""One tab of the game, used as a player would use it."""

import json
import re
from urllib.parse import urlsplit

import msgspec
from playwright.sync_api import expect

from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve

PATIENCE_MS = 30_000
LAN_HOST = "classroom.test"  # unlike localhost, not a secure context
SYMBOLS = "123456789ABCDEFG"

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
TABLET = PHONE | {"viewport": {"width": 1024, "height": 700}}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 667, "height": 340}}

# What shows for only a moment is recorded in the page, so that a slow test cannot miss it.
RECORDER = """
window.spoken = [];
window.takenBack = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes: [node] } of changes) {
    if (node && target.matches?.("[aria-live], .toasts")) spoken.push(node.textContent);
    if (!node?.matches?.(".taken-back")) continue;
    const cell = [...document.querySelectorAll(".cell")].indexOf(target.closest(".cell"));
    takenBack.push([cell, Number(node.textContent), node.classList[1]]);
  }
}).observe(document, { childList: true, subtree: true });
"""


class Relay:
    """Stands between a tab and the server, to lose messages or to add some."""

    def __init__(self, page):
        self.loses = lambda message: False
        self.lost = []
        self._socket = None
        page.route_web_socket("**/ws", self._connect)

    def deliver(self, message):
        self._socket.send(json.dumps(message))

    def cut(self):
        self.loses = lambda message: False
        self._socket.close()

    def _connect(self, socket):
        self._socket = socket
        socket.connect_to_server().on_message(lambda text: self._pass_on(socket, text))

    def _pass_on(self, socket, text):
        if self.loses(message := json.loads(text)):
            self.lost.append(message)
        else:
            socket.send(text)


class Tab:
    def __init__(self, page, address):
        self.page = page
        self.address = address
        self.errors = []
        self.heard, self.sent = [], []
        self.expects_outage = False  # Chromium itself logs each socket that fails to open
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(RECORDER)
        page.on("console", self._log)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("websocket", self._overhear)

        self.cells = page.locator(".board:not([hidden]) .cell")
        self.message = page.locator(".message")
        self.connection = page.locator(".connection")
        self.heading = page.get_by_role("heading", level=1)
        self.dialog = page.get_by_role("dialog")
        self.prompts = page.get_by_role("complementary", name="Invitations")
        self.unsent = page.get_by_role("complementary", name="Your moves")
        self.rules_line = page.get_by_role("button", name=re.compile("^Rules"))
        self.who = page.locator(".who")
        self.member = page.locator(".signed-in bdi")
        self.name_tiles = page.get_by_role("list", name="Names").get_by_role("button")
        self.timer = page.get_by_role("timer")

    def visit(self, path="/"):
        self.page.goto(self.address + path)
        return self

    def give_name(self, name):
        """A browser that knows this person already asks for none."""
        field = self.page.get_by_label("Your name")
        expect(field.or_(self.who).first).to_be_visible()
        if field.count():
            field.fill(name)
        else:
            expect(self.who.locator("bdi")).to_have_text(name)
        return self

    def enter(self, code):
        """Open a room's link as the person whom the browser knows, and confirm that if asked."""
        self.visit(f"/r/{code}")
        if self.page.locator("body[data-screen]").get_attribute("data-screen") == "join":
            self.button("Join the game").click()
        return self

    def knock(self, code, name):
        self.visit(f"/r/{code}").give_name(name).button("Join the game").click()
        return self

    def join(self, code, name, screen="lobby"):
        return self.knock(code, name).wait_for_screen(screen)

    def type_pin(self, pin):
        pad = self.page.get_by_role("group", name="PIN pad")
        for digit in pin:
            pad.get_by_role("button", name=digit, exact=True).click()
        return self

    def sign_in(self, pupil, screen="lobby"):
        """From the names of the pupil's group."""
        self.button(pupil.name).click()
        return self.type_pin(pupil.pin).expect_member(pupil, screen)

    def scan(self, pupil, screen="lobby"):
        return self.visit(f"/m/{pupil.card}").expect_member(pupil, screen)

    def type_code(self, code):
        self.visit().page.get_by_label("Room code").fill(code)
        self.button("Join").click()
        return self

    def expect_member(self, pupil, screen):
        expect(self.member).to_have_text(pupil.name)
        return self.wait_for_screen(screen)

    def expect_names(self):
        expect(self.name_tiles.first).to_be_visible()
        expect(self.member).to_be_hidden()
        return self

    def sign_out(self, is_asked=False):
        self.button("Sign out").click()
        if is_asked:
            self.answer("Sign out")
        return self.expect_names()

    def remembered(self):
        """All that the browser keeps for the game, with what its cookie holds, as one text."""
        page = self.page.request.get(self.address).text()
        return page + self.page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    def create_room(self, name, mode="Race", **settings):
        """`settings` go by their labels, as in `Difficulty="Hard"`. Returns the room's code."""
        self.visit().give_name(name).page.get_by_role("button", name=mode).click()
        self.page.get_by_text("More settings").click()
        for label, choice in ({"Countdown": "None"} | settings).items():
            self.page.get_by_role("combobox", name=label, exact=True).select_option(label=choice)
        return self.page.url.rsplit("/", 1)[1]

    def pick_variant(self, name):
        """On the start page."""
        self.page.get_by_role("combobox", name="Variant", exact=True).select_option(label=name)
        return self

    def play_solo(self, **terms):
        """From the start page. `terms` go by their labels."""
        self.page.get_by_role("button", name="New solo game").click()
        self.choose(**terms).answer("Start")
        return self.wait_for_screen("game")

    def choose(self, **choices):
        for label, choice in choices.items():
            self.dialog.get_by_role("combobox", name=label, exact=True).select_option(label=choice)
        return self

    def answer(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()

    def shared_path(self):
        """The link that a dialog shows, without its host."""
        return urlsplit(self.dialog.get_by_role("textbox", name="Link").input_value()).path

    def wait_for_screen(self, name):
        expect(self.page.locator("body")).to_have_attribute("data-screen", name)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def key(self, value):
        return self.page.locator(".key").nth(value - 1)

    def cell(self, cell):
        return self.cells.nth(cell)

    def digit(self, cell):
        return self.cell(cell).locator(".face > .digit")

    def notes(self, cell):
        return self.cell(cell).locator(".notes")

    def figure(self, label):
        return self.page.locator(".scoreboard div", has_text=label).locator("dd")

    def rival(self, name):
        return self.page.locator(".rivals li", has_text=name)

    def seconds_on_clock(self):
        minutes, seconds = self.timer.inner_text().split(":")
        return 60 * int(minutes) + int(seconds)

    def write(self, cell, value):
        self.cell(cell).dispatch_event("pointerdown")
        self.page.keyboard.press(SYMBOLS[value - 1].lower())

    def note(self, cell, value):
        self.cell(cell).dispatch_event("pointerdown")
        self.page.keyboard.press(f"Shift+Digit{value}")

    def tap(self, cell, value):
        self.cell(cell).tap()
        self.key(value).tap()

    def expect_confirmed(self, cell, value):
        expect(self.digit(cell)).to_have_text(SYMBOLS[value - 1])
        expect(self.cell(cell)).not_to_have_class(re.compile("pending"))

    def expect_spoken(self, text):
        self.until(lambda: text in self.page.evaluate("spoken"))

    def expect_taken_back(self, *digits):
        """All so far, each as `(cell, value, "wrong" or "refused")`."""
        self.until(lambda: self.page.evaluate("takenBack") == [list(each) for each in digits])

    def wake(self):
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def go_offline(self):
        self.expects_outage = True
        self.page.context.set_offline(True)
        expect(self.connection).to_have_text("Reconnecting")

    def go_online(self):
        self.page.context.set_offline(False)
        expect(self.connection).to_have_text("Connected")

    def until(self, condition):
        """For what is not on the page. Unlike a sleep, this lets Playwright deliver its events."""
        for _ in range(PATIENCE_MS // 20):
            if value := condition():
                return value
            self.page.wait_for_timeout(20)
        raise AssertionError("gave up waiting")

    def requests(self, type):
        return [each for each in self.sent if each["type"] == type]

    @property
    def player_id(self):
        return self.latest("connection_info")["player_id"]

    @property
    def token(self):
        return self.latest("connection_info")["token"]

    def latest(self, type):
        return self.until(lambda: [each for each in self.heard if each["type"] == type])[-1]

    def answers(self, sudoku=0):
        """The right value for each empty cell, as `(cell, value)`."""
        dealt = self.latest("start_game")["sudokus"][sudoku]
        solution = solve(msgspec.convert(dealt, Puzzle))
        return [(cell, solution[cell]) for cell, given in enumerate(dealt["givens"]) if not given]

    def peers(self, cell):
        dealt = self.latest("start_game")["sudokus"][0]
        size, regions = dealt["size"], dealt["regions"]
        houses = [lambda at: at // size, lambda at: at % size, regions.__getitem__]
        others = set(range(size * size)) - {cell}
        return {other for other in others if any(house(other) == house(cell) for house in houses)}

    def candidates(self, cell):
        """The digits that no clue rules out."""
        dealt = self.latest("start_game")["sudokus"][0]
        ruled_out = {dealt["givens"][peer] for peer in self.peers(cell)}
        return sorted(set(range(1, dealt["size"] + 1)) - ruled_out)

    def plausible_mistakes(self):
        """Wrong digits that break no rule, as `(cell, value)`."""
        return [
            (cell, value)
            for cell, right in self.answers()
            for value in self.candidates(cell)
            if value != right
        ]

    def _log(self, entry):
        is_outage = self.expects_outage and entry.text.startswith("WebSocket connection to")
        if entry.type == "error" and not is_outage:
            self.errors.append(entry.text)

    def _overhear(self, socket):
        socket.on("framereceived", lambda text: self.heard.append(json.loads(text)))
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
