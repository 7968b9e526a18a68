"""Every route of the admin, as a host to whom nothing of Ann's has been shared."""

from contextlib import contextmanager

import pytest
from django.contrib import admin
from django.db import transaction

from adminsite.admin.visibility import visible_to
from adminsite.banks.models import Bank
from adminsite.challenges.models import Attempt, Challenge
from adminsite.events.models import Reservation, Round
from adminsite.groups.models import Group, Member
from adminsite.history.models import Match, Standing
from adminsite.players.models import Player
from adminsite.rooms import service_commands
from adminsite.rooms.models import Command, Room
from adminsite.seasons.models import Season
from tests.admin.hosts import belongings, new_host
from tests.admin.test_routes import everything
from tests.admin.visits import Visit, readable, routes, visits
from tests.support.challenges import delete_challenge

MARK = "zzann"
HOME = Visit("index", "get", "/admin/", {})

# Each other route must show Ann a mark, or do what she posts. Otherwise the walk proves nothing.
HAVE_NOTHING_OF_A_HOST = {
    *("login", "logout", "password_change", "password_change_done", "jsi18n", "view_on_site"),
    *("address", "not_done", "app_list", "/admin/%(url)s", "events_schedule_preview"),
    *("banks_bank_add", "rooms_preset_add", "stress_stresstest_add", "groups_group_add"),
    *("api_apitoken_add", "seasons_recover"),
    *(
        "task",
        "task_state",
        "task_file",
        "task_cancel",
    ),  # test_tasks.py tries these as another host
    # These are refused to everyone.
    *("banks_job_add", "banks_job_delete", "history_match_add", "players_player_add"),
    *("rooms_command_add", "rooms_command_delete", "groups_group_delete"),
    "stress_stresstest_delete",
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
    """A notice that comes with a redirect is read on the next page."""
    return readable(getattr(client, visit.method)(visit.address, visit.fields, headers=headers))


def check_says_nothing_of(own, client, visit):
    said = answer_to(client, visit)
    if "data-live" in said and visit.method == "get":
        said += answer_to(client, visit, Live="1")
    secrets = [MARK, own.group.code, own.group.projector_key, own.member.card]
    secrets += [own.challenge.code, own.homework.code, own.season.code]
    assert [each for each in secrets if each.lower() in said.lower()] == [], visit


def ids(host, model):
    return set(visible_to(host.user, model).values_list("pk", flat=True))


def stored():
    """A `refresh` only has the service read again what is stored."""
    return everything() | {Command: list(Command.objects.exclude(action="refresh").values_list())}


def test_another_host_finds_nothing_and_changes_nothing(planning, ann, bob, hold_service):
    own = belongings(planning, ann.user, MARK)
    hold_service()
    before = stored()
    for visit in [*visits(own), HOME]:
        check_says_nothing_of(own, bob, visit)
    assert stored() == before


def test_nor_by_sending_her_ids_to_the_pages_of_his_own_things(planning, ann, bob, hold_service):
    own = belongings(planning, ann.user, MARK)
    hold_service()
    hers = [
        model.objects.filter(pk__in=ids(ann, model) - ids(bob, model)).order_by("pk")
        for model in (
            Group,
            Member,
            Player,
            Room,
            Match,
            Standing,
            Round,
            Challenge,
            Attempt,
            Season,
        )
    ]
    before = [list(rows.values_list()) for rows in hers]
    tried_already = set(map(str, visits(bob.own)))
    for visit in visits(bob.own, strangers=own):
        is_on_a_list = visit.route.endswith(("_changelist", "_add"))
        if str(visit) in tried_already or is_on_a_list or visit.route == "erase_group":
            continue
        with undone():
            check_says_nothing_of(own, bob, visit)
            if visit.method == "post":
                assert [list(rows.values_list()) for rows in hers] == before, visit
                assert not own.other_group.members.exists(), visit
    check_says_nothing_of(own, bob, HOME)


def test_his_pages_are_the_same_with_and_without_her_things(planning, ann, bob):
    """So not even a count tells of them."""
    pages = [each for each in visits(bob.own) if each.method == "get" and each.route != "not_done"]
    pages += [HOME._replace(address="/admin/rooms/room/1/change/"), HOME]
    own = belongings(planning, ann.user, MARK)
    with_hers = [answer_to(bob, visit) for visit in pages]
    remove(own)
    for visit, before in zip(pages, with_hers, strict=True):
        assert answer_to(bob, visit).splitlines() == before.splitlines(), visit


def remove(own):
    for row in (own.season, own.token):
        row.delete()
    for challenge in (own.challenge, own.homework):
        delete_challenge(challenge, "ann")
    Bank.objects.filter(owner=own.bank.owner).exclude(pk=own.bank.pk).delete()
    Command.objects.filter(issued_by="ann").delete()
    Reservation.objects.filter(puzzle__bank=own.bank).delete()
    own.other_group.rooms.all().delete()
    own.other_group.delete()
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
    unproved = set(filter(is_for_hosts, named)) - proved
    assert unproved == HAVE_NOTHING_OF_A_HOST, " ".join(unproved ^ HAVE_NOTHING_OF_A_HOST)


def test_a_model_without_a_rule_is_for_admins_only(planning, ann, admin_user):
    belongings(planning, ann.user, MARK)
    assert visible_to(admin_user, Reservation) and not visible_to(ann.user, Reservation)
    for model in admin.site._registry:
        if model._meta.app_label not in ("auth", "upkeep"):
            assert visible_to(ann.user, model).exists(), model
