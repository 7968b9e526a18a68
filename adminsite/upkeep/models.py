from axes.models import AccessAttempt


class FailedLogin(AccessAttempt):
    """django-axes' count for one name at one address, in a host's words."""

    class Meta:
        proxy = True
        default_permissions = ("view", "delete")

    def __str__(self) -> str:
        return f"{self.username} at {self.ip_address}"
