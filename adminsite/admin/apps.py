from importlib import import_module

from django.contrib.admin.apps import AdminConfig

_SUBJECTS = ["rooms", "events", "banks", "history", "players", "stress", "upkeep"]


class HostAdminConfig(AdminConfig):
    default_site = "adminsite.admin.site.HostSite"

    def ready(self) -> None:
        """Django looks for pages only inside the apps, so ours are registered from here."""
        super().ready()
        for subject in _SUBJECTS:
            import_module(f"adminsite.admin.{subject}")
