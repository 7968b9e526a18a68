import psutil
import pytest

from tests.support.service import wait_for


def bot_ids(peer):
    return [
        each for each, player in peer.players().items() if player["bot"] and player["connected"]
    ]


@pytest.mark.parametrize("mode", ["race", "coop", "turns"])
@pytest.mark.sqlite_only
def test_bots_that_the_master_adds_solve_the_sudoku(service, mode):
    host = service.login("Host", room=None)
    host.create_room(mode, kind="6x6")
    host.do("take_seat", seat=None)
    for name in ("Otter", "Heron"):
        assert host.do("add_bot", skill="instant")["player_join"]["players"][0]["name"] == name
    host.do("start")
    assert host.expect("end_game")["reason"] == "solved"


@pytest.mark.sqlite_only
def test_bots_push_blocks_in_a_freeform_room(service):
    host = service.login("Host", room=None)
    host.create_room("freeform", width=4, height=1)
    host.do("add_bot", skill="instant")
    host.do("start")
    host.expect("cells_changed")  # the bot's piece, which it must not place a second time
    version = host.do("set_grid", cells=[1001, 2, 0, 0])["snapshot"]["version"]
    pushed = host.expect("cells_changed", version=version + 1)["changes"]
    assert {each["cell"]: each["value"] for each in pushed} == {2: 2, 1: 1001, 0: 0}


def test_only_the_master_adds_and_removes_bots_up_to_the_limit(room_of):
    ada, ben = room_of("Ada", "Ben")
    assert (ben.ask("add_bot"), ada.ask("add_bot", skill="psychic")) == (
        "not_master",
        "bad_message",
    )
    assert [ada.ask("add_bot") for _ in range(9)] == ["ok"] * 8 + ["too_many_bots"]
    assert ben.ask("remove_bot", player_id=bot_ids(ada)[0]) == "not_master"
    assert ada.ask("remove_bot", player_id=ben.id) == "no_such_player"
    ada.do("remove_bot", player_id=bot_ids(ada)[0])
    assert len(bot_ids(ben)) == 7


def test_bots_lead_no_room_and_leave_with_the_last_person(room_of, login):
    (ada,) = room_of("Ada")
    ada.do("add_bot")
    ada.close()
    ben = login("Ben", room=ada.code)
    wait_for(lambda: not ben.players()[ada.id]["connected"])
    assert ben.latest("room")["master_id"] == ben.id
    ben.do("kick", player_id=ada.id)
    ben.do("leave_room")
    ben.do("join_room", room=ada.code)
    assert list(ben.players()) == [ben.id]


@pytest.mark.sqlite_only
def test_bots_come_back_after_their_process_or_the_service_dies_and_never_outlive_it(own_service):
    def bot_process():
        (child,) = psutil.Process(own_service.process.pid).children()
        return child

    ada = own_service.login("Ada", room=None)
    ada.create_room("coop")
    ada.do("add_bot", skill="beginner")
    (bot,) = bot_ids(ada)
    bot_process().kill()
    assert ada.expect("player_leave")["player_id"] == bot
    assert ada.expect("player_join")["players"][0]["player_id"] == bot

    orphan = bot_process()
    own_service.kill()
    wait_for(lambda: not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE)
    ada = own_service.start().login(token=ada.token)
    ada.do("start")
    assert ada.expect("cursors")["cursors"][0]["player_id"] == bot
