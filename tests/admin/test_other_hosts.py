"""Every route of the admin, as a host to whom nothing of Ann's has been shared."""

from contextlib import contextmanager

import pytest
from django.contrib import admin
from django.db import transaction

from adminsite.admin.visibility import visible_to
from adminsite.events.models import Reservation
from adminsite.players.models import Player
from adminsite.rooms import service_commands
from adminsite.rooms.models import Command
from tests.admin.hosts import belongings, new_host
from tests.admin.test_routes import everything
from tests.admin.visits import readable, routes, visits

MARK = "zzann"

# Each other route must show Ann a mark, or do what she posts. Otherwise the walk proves nothing.
HAVE_NOTHING_OF_A_HOST = {
    *("login", "logout", "password_change", "password_change_done", "jsi18n", "view_on_site"),
    *("address", "not_done", "app_list", "/admin/%(url)s", "events_schedule_preview"),
    *("banks_bank_add", "rooms_preset_add", "stress_stresstest_add", "groups_group_add"),
    # These are refused to everyone.
    *("banks_job_add", "banks_job_delete", "history_match_add", "players_player_add"),
    *("rooms_command_add", "rooms_command_delete"),
    *("stress_stresstest_delete", "stress_stresstest_history"),
}


def is_for_hosts(route):
    """Django's routes without a name only redirect."""
    is_redirect = route.endswith("%(object_id)s/")
    return not (is_redirect or route.startswith(("auth_", "upkeep_")))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def ann(planning):
    return new_host("ann")


@pytest.fixture
def bob(planning, ann):
    bob = new_host("bob")
    bob.own = belongings(planning, bob.user, "yybob")
    return bob


@pytest.fixture
def hold_service(monkeypatch):
    """From then on a command is only written, and no process is started."""

    def hold():
        def send(action, code, by, **arguments):
            return str(service_commands._send(action, code, by, **arguments).action)

        monkeypatch.setattr(service_commands, "send_and_wait", send)
        monkeypatch.setattr("adminsite.banks.jobs.launch", lambda job: None)

    return hold


def answer_to(client, visit, **headers):
    send = getattr(client, visit.method)
    return readable(send(visit.address, visit.fields, follow=True, headers=headers))


def secrets_of(own):
    return [MARK, own.group.code.lower(), own.group.projector_key.lower(), own.member.card.lower()]


def test_another_host_finds_nothing_and_changes_nothing(planning, ann, bob, hold_service):
    own = belongings(planning, ann.user, MARK)
    hold_service()
    before = everything()
    for visit in visits(own):
        said = answer_to(bob, visit)
        if "data-live" in said and visit.method == "get":
            said += answer_to(bob, visit, Live="1")
        assert [each for each in secrets_of(own) if each in said.lower()] == [], visit
    assert everything() == before


def test_nor_do_the_pages_of_their_own_things_tell_of_anns(planning, ann, bob):
    """Not by a count either: the pages are the same with and without her things."""
    pages = [visit for visit in visits(bob.own) if visit.method == "get"]
    main = [visit._replace(address="/admin/rooms/room/1/change/") for visit in pages[:1]]
    looks = pages + main
    own = belongings(planning, ann.user, MARK)
    with_hers = {str(visit): answer_to(bob, visit) for visit in looks}
    remove(own)
    for visit in looks:
        assert answer_to(bob, visit) == with_hers[str(visit)], visit


def remove(own):

    Command.objects.filter(issued_by="ann").delete()
    Reservation.objects.filter(puzzle__bank=own.bank).delete()
    first = [own.match, own.group_match, own.cup, own.group_cup, own.schedule, own.group_room]
    for row in [*first, own.room, own.group, own.bank, own.preset, own.job_without_bank, own.test]:
        row.delete()
    Player.objects.filter(name__startswith=MARK).delete()


def test_the_owner_sees_the_marks_or_is_obeyed_on_every_route(planning, ann, hold_service):
    own = belongings(planning, ann.user, MARK)
    hold_service()
    proved, before = set(), everything()
    for visit in sorted(visits(own), key=lambda visit: visit.method):
        if visit.route in proved or not is_for_hosts(visit.route):
            continue
        with undone():
            answer = getattr(ann, visit.method)(visit.address, visit.fields)
            shows = answer.status_code == 200 and MARK in readable(answer).lower()
            if shows or (visit.method == "post" and everything() != before):
                proved.add(visit.route)
    named = {pattern.name or prefix + template for pattern, prefix, template, _ in routes()}
    assert set(filter(is_for_hosts, named)) - proved == HAVE_NOTHING_OF_A_HOST


def test_a_model_without_a_rule_is_for_admins_only(planning, ann, admin_user):
    belongings(planning, ann.user, MARK)
    assert visible_to(admin_user, Reservation) and not visible_to(ann.user, Reservation)
    for model in admin.site._registry:
        if model._meta.app_label not in ("auth", "upkeep"):
            assert visible_to(ann.user, model).exists(), model
