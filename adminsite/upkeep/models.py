from axes.models import AccessAttempt
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from adminsite.store.models import Damage


class FailedLogin(AccessAttempt):
    """django-axes' count for one name at one address, in a host's words."""

    class Meta:
        verbose_name = _("failed login")
        verbose_name_plural = _("failed logins")
        proxy = True
        default_permissions = ("view", "delete")

    def __str__(self) -> str:
        return _("{user} at {address}").format(user=self.username, address=self.ip_address)


class DamageReport(Damage):
    """Gives the reports a page among those for admins."""

    class Meta:
        verbose_name = _("report of damage")
        verbose_name_plural = _("reports of damage")
        proxy = True
        default_permissions = ("view", "change")


class Erasure(models.Model):
    """A group whose rows are deleted, and of which the database's files may still hold traces."""

    player_ids = models.JSONField()
    room_ids = models.JSONField()
    room_codes = models.JSONField()
    is_rewritten = models.BooleanField(default=False)  # so that only the log remains
    tried_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Erasure {self.pk}"
