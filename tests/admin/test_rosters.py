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
