"""One window of the game, used as a player would use it."""

from contextlib import suppress

from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from tests.support.service import wait_for
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve

PHONE, DESKTOP = (390, 700), (1280, 800)  # WebKit goes no narrower than 447, Firefox than 500

# WebDriver has no way to read the console, so errors are gathered from when the page has loaded.
_RECORD_ERRORS = """window.errors = [];
for (const type of ["error", "unhandledrejection"])
  addEventListener(type, (event) => errors.push(String(event.message ?? event.reason)));"""
_DIGITS = """return [...document.querySelectorAll(".board:not([hidden]) .cell")]
  .map((cell) => Number(cell.querySelector(".face > .digit")?.textContent ?? 0))"""


def patiently(action, what):
    """An element may not be there yet, or be drawn again just as it is used."""

    def attempt():
        with suppress(WebDriverException):
            return action()

    return wait_for(attempt, what)


class Window:
    def __init__(self, browser, address):
        self.browser = browser
        self.address = address
        self._errors = []

    @property
    def errors(self):
        return self._errors + self.script("return window.errors ?? []")

    def script(self, source, *arguments):
        return self.browser.execute_script(source, *arguments)

    def resize(self, width, height):
        """Of the page, without the window's frame."""
        frame = self.script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.browser.set_window_size(width + frame[0], height + frame[1])
        patiently(lambda: self.script("return innerHeight") == height, "the new size")
        return self

    def visit(self, path="/"):
        return self._load(lambda: self.browser.get(self.address + path))

    def reload(self):
        return self._load(self.browser.refresh)

    def find(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def click(self, selector, index=0):
        def click():
            found = self.find(selector)[index:]
            return found and found[0].click() is None

        patiently(click, selector)
        return self

    def press(self, label):
        """The last such button, which is the dialog's if one is open."""
        path = f'//button[starts-with(normalize-space(), "{label}") or @aria-label="{label}"]'

        def press():
            shown = [e for e in self.browser.find_elements(By.XPATH, path) if e.is_displayed()]
            return shown and shown[-1].click() is None

        patiently(press, f"the button {label}")
        return self

    def choose(self, label, option):
        """In the dialog if one is open, or else on the start page."""
        in_dialog = f'//dialog//label[starts-with(normalize-space(), "{label}")]//select'
        path = f'{in_dialog} | //body[not(dialog)]//select[@aria-label="{label}"]'
        field = patiently(lambda: self.browser.find_element(By.XPATH, path), label)
        Select(field).select_by_visible_text(option)
        return self

    def give_name(self, name):
        patiently(lambda: self.find("input[autocomplete=nickname]"), "the name")[0].send_keys(name)
        return self

    def join(self, code, name):
        return (
            self.visit(f"/r/{code}").give_name(name).press("Join the game").expect_screen("lobby")
        )

    def expect_screen(self, name):
        patiently(lambda: self.find(f"body[data-screen={name}]"), f"the screen {name}")
        return self

    def expect_text(self, selector, text):
        def is_shown():
            return any(text in each.get_property("textContent") for each in self.find(selector))

        patiently(is_shown, text)
        return self

    def write(self, cell, value):
        return self.click(".board:not([hidden]) .cell", cell).click(".key", value - 1)

    def expect_confirmed(self, cell, value):
        def is_confirmed():
            return self.script(_DIGITS)[cell : cell + 1] == [value] and not self.find(".pending")

        patiently(is_confirmed, f"{value} in cell {cell}")
        return self

    def answers(self):
        """For a 4x4 board, from what it shows."""
        digits = patiently(lambda: self.script(_DIGITS), "the board")
        boxes = tuple(cell // 8 * 2 + cell % 4 // 2 for cell in range(16))
        solution = solve(Puzzle("4x4", tuple(digits), boxes))
        return [(cell, solution[cell]) for cell, digit in enumerate(digits) if not digit]

    def _load(self, load):
        self._errors = self.errors
        load()
        self.script(_RECORD_ERRORS)
        return self
