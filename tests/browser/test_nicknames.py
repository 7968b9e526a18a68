"""What a guest is told in a room whose host approves names."""

from playwright.sync_api import expect

_ASK_FOR_APPROVAL = """
from adminsite.rooms.models import Room
Room.objects.filter(code="main").update(guest_names="approved")
"""
_APPROVE = """
from adminsite.rooms import guest_names, service_commands
from twisted_server.wire.nicknames import name_digest
room = service_commands.find_room("main")
guest_names.judge(room, {id}, name_digest({id}, "Gus"), approved=True)
service_commands.refresh([room], "admin")
"""
_DELETE = """
from adminsite.players.models import Player
from adminsite.upkeep.player_deletion import delete_player
delete_player(Player.objects.get(pk={id}), "admin")
"""


def test_a_guest_is_told_their_nickname_until_their_name_is_approved(make_service, new_tab, audit):
    service = make_service()
    service.manage("shell", "--command", _ASK_FOR_APPROVAL)
    gus = new_tab(service.start()).join("main", "Gus")
    nickname = gus.latest("room_name")["name"]
    assert nickname != "Gus"
    gus.expect_spoken(f"In this room you are {nickname}.")
    expect(gus.who.locator("bdi")).to_have_text(nickname)
    awaiting = gus.who.get_by_text("once the host has approved it")
    expect(awaiting).to_be_visible()
    audit(gus, "lobby")

    service.manage("shell", "--command", _APPROVE.format(id=gus.player_id))
    expect(gus.who.locator("bdi")).to_have_text("Gus")
    expect(awaiting).to_be_hidden()


def test_a_deleted_guest_is_not_told_what_they_are_called_now(make_service, new_tab):
    service = make_service()
    service.manage("shell", "--command", _ASK_FOR_APPROVAL)
    gus = new_tab(service.start()).join("main", "Gus")
    service.manage("shell", "--command", _DELETE.format(id=gus.player_id))
    gus.wait_for_screen("trouble")
    assert "Deleted player" not in str(gus.page.evaluate("spoken"))
