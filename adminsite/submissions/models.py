from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """One sending of a form, and the answer that it got."""

    key = models.CharField(primary_key=True, max_length=64)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Null until it has been carried out, and empty if nobody can tell what came of it.
    answer = models.TextField(null=True)  # noqa: DJ001

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A form sent at {self.sent_at}"
