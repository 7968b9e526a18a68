"""Every page of a group that a host opens, for counting its queries and for timing it."""

from django.urls import reverse

from tests.admin import mixed
from tests.admin.journalled import Journalled


def start_lesson(group, members):
    """A race in the group's room, in which everyone has made 25 moves."""
    players = [member.player_id for member in members]
    game = Journalled(group.rooms.get(), *players, kind="9x9", seats=len(players) + 1).start()
    for _ in range(25):
        for player in players:
            mixed.solve(game, player, 1)
    game.store()


def group_pages(group, member, days):
    """By label. `days` is the query for a long period."""

    def url(name, *ids, **query):
        return reverse(f"admin:{name}", args=ids, query=query)

    room = group.rooms.get()
    return {
        "Groups": url("groups_group_changelist"),
        "The group": url("groups_group_change", group.pk),
        "Rules and sharing": url("groups_rules", group.pk),
        "Add members": url("groups_import", group.pk),
        "Cards": url("groups_cards", group.pk),
        "Teams": url("groups_teams", group.pk),
        "A member": url("groups_member", group.pk, member.pk),
        "Guests to merge": url("groups_guests", group.pk, member.pk),
        "Erase the group": url("erase_group", group.pk),
        "Its room": url("rooms_room_change", room.pk),
        "Who needs help, with a grid": url("progress_live", room.pk, player=member.player_id),
        "Its matches": url("history_match_changelist", group=group.pk),
        "The term": url("progress_term", group.pk),
        "The year's pace": url("progress_term", group.pk, show="pace", **days),
        "The year as CSV": url("progress_term_csv", group.pk, **days),
        "The term for Excel": url("progress_term_xlsx", group.pk),
        "A member's year": url("progress_member", member.pk, **days),
        "A member's record": url("players_player_change", member.player_id),
    }
