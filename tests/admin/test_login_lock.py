import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.admin.test_roles import PASSWORD, log_in


@pytest.mark.sqlite_only
def test_an_ipv6_network_counts_as_one_address():
    User.objects.create_user("teacher", password=PASSWORD, is_staff=True)
    for last in range(1, 6):
        log_in(Client(), "wrong", address=f"2001:db8:0:1::{last}")
    assert log_in(Client(), address="2001:db8:0:1:ffff::9") == 429
    assert log_in(Client(), address="2001:db8:0:2::1") == 302
