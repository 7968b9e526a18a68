import pytest

from adminsite.config.public_address import PublicAddress, public_address
from adminsite.store.models import Heartbeat

WIFI, CABLE = "http://192.168.1.7:8000", "http://10.0.0.7:8000"


@pytest.fixture(autouse=True)
def two_networks(settings, monkeypatch, tmp_path):
    settings.PUBLIC_URL = WIFI
    monkeypatch.setenv("SUDOKU_DATA", str(tmp_path))
    monkeypatch.setattr(public_address, "_chosen", "")
    monkeypatch.setattr(public_address, "offered", {WIFI: "Wi-Fi", CABLE: "Ethernet"})


def test_the_chosen_address_is_in_links_and_qr_codes(admin_client, monkeypatch):
    monkeypatch.setattr(Heartbeat, "is_fresh", lambda: True)
    assert "Choose another address" in admin_client.get("/admin/").text
    before = admin_client.get("/r/main/qr.svg").content
    home = admin_client.post("/admin/address/", {"url": CABLE}, follow=True).text
    assert CABLE in home and WIFI not in home
    assert CABLE in admin_client.get("/r/main").text
    assert admin_client.get("/r/main/qr.svg").content != before


def test_a_command_follows_the_choice_unless_it_is_given_an_address(settings, monkeypatch):
    public_address.choose(CABLE)
    monkeypatch.delenv("SUDOKU_PUBLIC_URL", raising=False)
    assert PublicAddress().url_for_command() == CABLE
    monkeypatch.setenv("SUDOKU_PUBLIC_URL", settings.PUBLIC_URL)
    assert PublicAddress().url_for_command() == WIFI


def test_only_an_address_of_this_machine_can_be_chosen(admin_client):
    page = admin_client.post("/admin/address/", {"url": "http://other.example"}).text
    assert "no longer has that address" in page
    assert public_address.url() == WIFI


@pytest.mark.parametrize(("networks", "used"), [([WIFI, CABLE], CABLE), ([WIFI], WIFI)])
def test_a_choice_outlasts_a_restart_while_the_machine_has_that_address(networks, used):
    public_address.choose(CABLE)
    restarted = PublicAddress()
    restarted.offer(dict.fromkeys(networks, "a network"))
    assert restarted.url() == used
