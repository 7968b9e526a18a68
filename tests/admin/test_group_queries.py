from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.admin.group_pages import group_pages, start_lesson
from tests.admin.past_matches import left, play, took
from tests.admin.test_term import host, old_group  # noqa: F401


def test_a_groups_pages_make_as_many_queries_for_much_as_for_little(client, host):  # noqa: F811
    def queries(size, days):
        names = [f"Pupil {size}-{number}" for number in range(size)]
        group, members = old_group(*names, name=f"Class of {size}", owner=host)
        for day in days:
            results = {each: left(3) if each.pk % 3 else took(5) for each in members[::-1]}
            match = play(group, f"{day} 09:00", results)
            match.winner = members[0].player
            match.save()
            teams = {each: took(4, team=each.pk % 2 + 1) for each in members}
            play(group, f"{day} 10:00", teams, mode="teams")
        start_lesson(group, members[: size // 2])
        counts = {}
        period = {"first": days[0], "last": days[-1]}
        for label, url in group_pages(group, members[0], period).items():
            client.get(url).getvalue()  # Django fills some caches at a page's first opening
            with CaptureQueriesContext(connection) as made:
                response = client.get(url)
                response.getvalue()
            assert response.status_code == 200, label
            counts[label] = len(made)
        return counts

    little = queries(6, ["2027-01-04"])
    assert queries(16, [f"2027-0{month}-1{day}" for month in (1, 2) for day in (0, 4, 8)]) == little
