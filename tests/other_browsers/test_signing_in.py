import pytest

from tests.other_browsers.window import PHONE
from tests.support.served_group import ServedGroup

pytestmark = pytest.mark.other_browsers


def test_one_pupil_signs_in_by_pin_and_the_next_by_card(own_service, window):
    group = ServedGroup(own_service)
    ada, ben, *_ = group.pupils
    window.resize(*PHONE).visit(f"/r/{group.code}").press("Ada")
    for digit in ada.pin:
        window.press(digit)
    window.expect_screen("lobby").reload().expect_screen("lobby").expect_text(".signed-in", "Ada")
    window.visit(f"/m/{ben.card}").expect_screen("lobby").expect_text(".signed-in", "Ben")
    assert window.browser.current_url == f"{own_service.http}/r/{group.code}"
    window.press("Sign out").expect_text(".name-tiles", "Cleo")
    window.browser.back()
    window.expect_text(".name-tiles", "Cleo")
    assert "token" not in window.script("return JSON.stringify(localStorage)")
