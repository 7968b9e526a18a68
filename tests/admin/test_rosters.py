import io
import json
from contextlib import nullcontext

import pytest
from django.core.management import CommandError, call_command

from adminsite.groups.models import Group, Member
from adminsite.rosters import members as roster
from adminsite.store.models import Counter
from tests.support.groups import make_group


def test_a_group_has_a_room_in_which_all_may_finish_and_latecomers_play():
    group, _ = make_group()
    room = group.rooms.get()
    assert room.code == group.code != make_group()[0].code
    assert (room.hosted_settings().end_on, room.hosted_settings().late_join) == ("all", True)


def test_members_get_ids_that_the_service_will_not_give_out():
    reserved = Counter.take("player", 100)
    _, members = make_group()
    ids = {member.player_id for member in members}
    assert len(ids) == 3
    assert not ids & {*reserved, *Counter.take("player", 100)}


@pytest.fixture
def imported(tmp_path):
    def run(text, group="4b", fails=False):
        (tmp_path / "list").write_text(text, encoding="utf-8")
        out = io.StringIO()
        with pytest.raises(CommandError) if fails else nullcontext():
            call_command("import_members", tmp_path / "list", group=group, json=True, stdout=out)
        return json.loads(out.getvalue())

    return run


def names(report):
    return [member["name"] for member in report["members"]]


def test_importing_makes_the_group_and_prints_its_members_in_the_files_order(imported):
    report = imported("Zoe\nAnn\n")
    members = Group.objects.get(name="4b", code=report["code"]).members.order_by("pk")
    assert report["rejected"] == []
    assert report["members"] == [
        {"player_id": member.player_id, "name": name, "pin": member.pin}
        for member, name in zip(members, ["Zoe", "Ann"], strict=True)
    ]


def test_a_name_twice_is_two_pupils_only_if_their_lines_differ(imported):
    report = imported("Id,Name\n1,Sam Lee\n2,Sam Lee\n1,sam lee\n")
    assert names(report) == ["Sam Lee", "Sam Lee (2)"]
    assert [each["line"] for each in report["rejected"]] == [4]
    assert "duplicate of line 2" in report["rejected"][0]["reason"]


def test_names_that_only_look_alike_are_two_pupils_and_a_number_always_fits(imported):
    longest = "Maximiliana Featherstone"
    assert names(imported(f"Id,Name\n1,Ian\n2,Lan\n3,{longest}\n4,{longest}\n")) == [
        *("Ian", "Lan (2)"),
        *(longest, "Maximiliana Feathers (2)"),
    ]


def test_an_over_long_name_is_reported_and_spoils_no_other(imported):
    report = imported(f"Ann\n{'Long' * 7}\nBob\n")
    assert names(report) == ["Ann", "Bob"]
    assert [each["line"] for each in report["rejected"]] == [2]
    assert "28 characters" in report["rejected"][0]["reason"]


def test_a_list_with_nothing_usable_makes_no_group(imported):
    report = imported("123\n\n456\n", fails=True)
    assert [each["line"] for each in report["rejected"]] == [1, 3]
    assert not Group.objects.exists()


def test_importing_again_adds_only_the_new_also_after_a_rename_and_in_another_shape(imported):
    first = imported("Id,Name\n1,Sam Lee\n2,Sam Lee\n3,Ann Wu\n")
    roster.rename(Member.objects.get(player__name="Ann Wu"), "Annie", "host")
    again = imported("Last;First;Id\nOz;Bo;4\nLee;Sam;1\nLee;Sam;2\nWu;Ann;3\n", group="4B")
    first["members"][2]["name"] = "Annie"
    assert (again["code"], again["members"][1:]) == (first["code"], first["members"])
    assert names(imported("Annie\n")) == ["Annie"]
    assert Member.objects.count() == 4


def test_importing_again_does_not_bring_back_one_who_was_removed(imported):
    imported("Id,Name\n1,Sam\n2,Sam\n")
    roster.remove(Group.objects.get(), Member.objects.filter(player__name="Sam"), "host")
    report = imported("Id,Name\n1,Sam\n2,Sam\n")
    assert (names(report), report["rejected"][0]["line"]) == (["Sam (2)"], 2)
    assert names(imported("Id,Name\n2,Sam\n")) == ["Sam (2)"]


def test_two_groups_of_one_name_are_told_apart_by_their_codes(imported, tmp_path):
    _, (second, _) = make_group(), make_group()
    assert imported("Dan\n", group=second.code)["code"] == second.code
    with pytest.raises(CommandError, match=second.code):
        call_command("import_members", tmp_path / "list", group="4b")
