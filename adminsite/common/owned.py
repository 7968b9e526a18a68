"""What belongs to one host, and to those with whom they share it."""

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _


class Owned(models.Model):
    # Without an owner it is every host's: so is all that a command or an earlier release made.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        verbose_name=_("owner"),
        null=True,
        blank=True,
        related_name="+",
    )
    shared_with = models.ManyToManyField(
        settings.AUTH_USER_MODEL, verbose_name=_("shared with"), blank=True, related_name="+"
    )

    class Meta:
        abstract = True


# For a constraint by owner: in an index, no two nulls are the same.
OWNER_OR_NOBODY = Coalesce("owner", 0, output_field=models.BigIntegerField())
