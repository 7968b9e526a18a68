"""The steps of a transcript: look at all the stored data, play on, and use every other request.

Each step must bring the same answers in every run. So no game is played on puzzles that are drawn
at random, and no step waits for a timer or races one.
"""

from tests.releases.recording.data import BANK
from tests.releases.recording.transcriber import AGENDA_QUIET_S, QUIET_S

MATCHES = {"manage": ["export_matches", "--format", "json"]}


def run(talk, data):
    look_at_the_data(talk, data)
    talk.placeholders.durations_are_stored = False
    for part in (
        *(resume_the_paused_race, finish_the_race, play_coop, take_turns, play_freeform),
        *(play_solo, finish_the_duel, finish_the_tournament, manage_a_room, link_a_device),
        *(change_contacts, answer_invitations),
    ):
        part(talk, data)
    talk.step(MATCHES)


def look_at_the_data(talk, data):
    talk.step(MATCHES)
    talk.step({"manage": ["export_puzzles", "--bank", BANK, "--format", "json"]})
    talk.step({"download": f"{data.tournament_page}export/json/"})
    # Jo has the turn, and keeps it only by being back first.
    for name in sorted(data.players, key=lambda name: name != "Jo"):
        talk.quiet_s = AGENDA_QUIET_S if name in ("Quin", "Zoë") else QUIET_S
        room = {"room": None} if name == "Dee" else {}
        talk.ask(name, "login", token=data.players[name].token, features=["invitations"], **room)
    talk.ask("Dee", "join_room", room="class", expect="banned")
    talk.ask("Max", "list_saves")
    talk.ask("Ned", "list_saves")
    talk.ask("Ada", "get_players")
    talk.ask("Ada", "get_contact_link")
    talk.ask("Bob", "get_contact_link")
    talk.ask("Eve", "get_standings", match_id=data.players["Eve"].latest("end_game")["match_id"])
    talk.ask("Dee", "list_rooms")


def resume_the_paused_race(talk, data):
    ada, bob = data.players["Ada"], data.players["Bob"]
    talk.ask("Ada", "change_cell", **ada.answers()[3], expect="paused")
    talk.press(f"{data.class_page}resume/")
    talk.ask("Bob", "change_cell", **bob.answers()[0], expect="locked_out")
    talk.ask("Cy", "watch", player_ids=[ada.id, bob.id])
    talk.ask("Ada", "change_cell", **ada.answers()[3], seq=2, expect="duplicate")
    talk.ask("Ada", "change_cell", **ada.answers()[3], expect="ok")
    talk.ask("Ada", "change_cell", **ada.wrong(ada.answers()[4]), expect="wrong")
    talk.press(f"{data.class_page}announce/", text="Pencils down.")
    talk.press(f"{data.class_page}end/")


def finish_the_race(talk, data):
    fay = data.players["Fay"]
    talk.ask("Fay", "change_cell", **fay.answers()[0] | {"value": 0})
    _fill(talk, "Fay", fay)


def play_coop(talk, data):
    *_, first, second, third, last = data.players["Gus"].answers()
    talk.ask("Gus", "cursor", cell=first["cell"])
    talk.ask("Gus", "note", cell=last["cell"], add=[9], remove=[2])
    talk.ask("Hal", "change_cell", **third)
    talk.ask("Hal", "change_cell", **third, expect="cell_settled")
    # A lock lasts two seconds, so what needs it is sent along with it.
    lock = {"type": "lock", "cells": [{"cell": m["cell"], "expect": 0} for m in (first, second)]}
    changes = [{"cell": move["cell"], "value": move["value"]} for move in (first, second)]
    commit = {"type": "commit", "changes": changes}
    talk.ask_together("Gus", lock, {"type": "unlock"}, commit, expect="not_locked")
    talk.ask_together("Gus", lock, commit)
    talk.ask_together("Hal", lock, expect="out_of_sync")
    talk.ask("Hal", "get_grid")
    talk.step({"player": "Hal", "hang_up": True}, until=("Gus", "type", "player_leave"))
    talk.ask("Gus", "end")


def take_turns(talk, data):
    answers = data.players["Ivy"].answers()
    talk.ask("Ivy", "change_cell", **answers[3], expect="not_your_turn")
    talk.ask("Jo", "change_cell", **answers[3])
    talk.ask("Ivy", "pass_turn")
    talk.ask("Jo", "change_cell", **answers[4])
    talk.ask("Ivy", "end")


def play_freeform(talk, data):
    talk.ask("Lee", "change_cell", cell=5, value=7)
    talk.ask("Lee", "relay", data={"chat": ["hello", 1]}, to=data.players["Kim"].id)
    talk.ask("Lee", "set_grid", cells=[0] * 6, expect="not_master")
    talk.ask("Kim", "set_grid", cells=[1, 2, 3, 4, 5, 6])
    talk.ask("Kim", "end")
    talk.ask("Kim", "configure", settings={"width": 2})
    talk.ask("Kim", "start")


def play_solo(talk, data):
    talk.ask("Ned", "change_cell", **data.players["Ned"].answers()[1])
    talk.ask("Ned", "pause")
    talk.ask("Ned", "save_game")
    talk.ask("Max", "resume")
    talk.ask("Max", "hint")
    _fill(talk, "Max", data.players["Max"])
    (save,) = talk.ask("Max", "list_saves")["saves"]["saves"]
    talk.ask("Max", "load_game", save_id=save["save_id"])
    talk.ask("Max", "change_cell", **talk.peers["Max"].answers()[1])
    talk.ask("Max", "leave_room", save=False)
    talk.ask("Max", "delete_save", save_id=save["save_id"])
    talk.ask("Max", "load_game", save_id=save["save_id"], expect="no_such_save")


def finish_the_duel(talk, data):
    talk.ask("Oli", "end", expect="wrong_mode")
    _fill(talk, "Pam", data.players["Pam"])
    talk.ask("Oli", "start")


def finish_the_tournament(talk, data):
    talk.quiet_s = AGENDA_QUIET_S
    talk.press(data.next_round_button)
    _fill(talk, "Quin", talk.peers["Quin"])
    talk.quiet_s = QUIET_S
    talk.step({"download": f"{data.tournament_page}export/json/"})


def manage_a_room(talk, data):
    talk.ask("Uma", "list_rooms", expect="not_logged_in")
    talk.ask("Uma", "login", name="Uma", protocol=999, expect="unsupported_protocol")
    talk.ask("Uma", "login", name="", room=None, expect="bad_name")
    talk.ask("Uma", "login", name="Uma", room=None, protocol=1, kinds=["4x4", "9x9"])
    talk.ask("Uma", "no_such_request", expect="unknown_type")
    talk.ask("Uma", "create_room", mode="race", settings={"seats": 0}, expect="bad_message")
    settings = {"kind": "4x4", "countdown_s": 60, "seats": 3}
    code = talk.ask("Uma", "create_room", mode="race", settings=settings)["room"]["code"]
    talk.ask("Dee", "join_room", room=code, spectate=True)
    talk.ask("Dee", "take_seat", seat=0, expect="seat_taken")
    talk.ask("Dee", "take_seat", seat=2)
    talk.ask("Uma", "start")
    talk.ask("Uma", "end")
    add_bot = {"player": "Uma", "send": [{"type": "add_bot", "skill": "beginner"}]}
    (bot,) = talk.step(add_bot, until=("Uma", "type", "player_join"))["player_join"]["players"]
    talk.ask("Uma", "remove_bot", player_id=bot["player_id"])
    talk.ask("Uma", "lock_room", locked=True)
    talk.ask("Max", "join_room", room=code, expect="room_locked")
    talk.ask("Uma", "kick", player_id=data.players["Dee"].id)
    talk.step({"player": "Lee", "send": [{"type": "disconnect"}]}, ("Kim", "type", "player_leave"))
    talk.echo_keep_alive("Kim")


def link_a_device(talk, data):
    link = talk.ask("Uma", "link_device")["link"]["url"]
    talk.ask("Uma's phone", "open_link", link=link)
    talk.ask("Uma's phone", "login", link=link)


def change_contacts(talk, data):
    ada, cy = data.players["Ada"], data.players["Cy"]
    talk.ask("Ada", "add_contact", player_id=cy.id)
    talk.ask("Cy", "remove_contact", player_id=ada.id)
    talk.ask("Cy", "block", player_id=ada.id)
    link = talk.ask("Ada", "get_contact_link", renew=True)["link"]["url"]
    talk.ask("Max", "add_contact", link=link)
    talk.ask("Ada", "get_contacts")


def answer_invitations(talk, data):
    sent = talk.ask("Gus", "invite", mode="turns")["invitation"]
    talk.ask("Gus", "cancel_invitation", invitation_id=sent["invitation_id"])
    sent = talk.ask("Oli", "invite", player_id=data.players["Pam"].id)["invitation"]
    talk.ask("Pam", "decline", invitation_id=sent["invitation_id"])
    talk.ask("Pam", "accept", link=sent["url"], expect="invitation_ended")
    # Last, since a game on random puzzles follows this duel's countdown.
    talk.ask("Bob", "open_link", link=data.invitation["url"])
    talk.ask("Bob", "accept", invitation_id=data.invitation["invitation_id"])


def _fill(talk, name, solver):
    grid = talk.ask(name, "get_grid")["snapshot"]["grids"][0]
    moves = [move for move in solver.answers() if not grid[move["cell"]]]
    # One by one, since the scores of moves that are sent together may or may not be gathered.
    for move in moves:
        talk.ask(name, "change_cell", **move)
