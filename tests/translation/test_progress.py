from tests.admin.group_pages import start_lesson
from tests.admin.past_matches import left, play, took
from tests.admin.test_term import old_group
from tests.translation.pages import _Texts
from tests.translation.test_admin import latin_texts


def test_every_text_about_a_groups_progress_comes_from_a_catalogue(
    planning, pseudo_language, settings
):
    settings.TIME_ZONE = "UTC"
    group, (ada, ben, vera) = old_group("Ада", "Бен", "Вера", name="Класс")
    for day in range(1, 7):
        results = {ada: took(day * day, further_solved=1), ben: left(3, disqualified=day == 1)}
        play(group, f"2027-03-0{day} 09:00", results)
    in_teams = play(group, "2027-03-08 09:00", {ada: took(1, team=1)}, mode="teams", hints=True)
    start_lesson(group, [ada, ben])
    routes = [
        f"progress/group/{group.pk}/",
        f"progress/group/{group.pk}/?show=pace",
        *(f"progress/member/{each.pk}/" for each in (ada, ben, vera)),
        f"progress/room/{group.rooms.get().pk}/?player={ada.player_id}",
        f"history/match/{in_teams.pk}/change/",
    ]
    pages = {route: planning.client.get(f"/admin/{route}") for route in routes}
    assert {page.status_code for page in pages.values()} == {200}
    assert latin_texts({route: _Texts(page.text).found for route, page in pages.items()}) == {}
