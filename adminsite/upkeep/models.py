from axes.models import AccessAttempt
from django.utils.translation import gettext_lazy as _


class FailedLogin(AccessAttempt):
    """django-axes' count for one name at one address, in a host's words."""

    class Meta:
        verbose_name = _("failed login")
        verbose_name_plural = _("failed logins")
        proxy = True
        default_permissions = ("view", "delete")

    def __str__(self) -> str:
        return _("{user} at {address}").format(user=self.username, address=self.ip_address)
