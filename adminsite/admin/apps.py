from importlib import import_module

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.utils.translation import get_language, to_locale

from twisted_server import translation

_SUBJECTS = [
    "groups",
    "rooms",
    "events",
    "banks",
    "history",
    "progress",
    "players",
    "stress",
    "upkeep",
    "erasing",
]


class HostAdminConfig(AdminConfig):
    default_site = "adminsite.admin.site.HostSite"

    def ready(self) -> None:
        super().ready()
        translation.follow(_active_locale)
        from adminsite.admin.deleting import delete_selected  # it needs the models

        admin.site.add_action(delete_selected)
        # Django looks for pages only inside the apps, so ours are registered from here.
        for subject in _SUBJECTS:
            import_module(f"adminsite.admin.{subject}")


def _active_locale() -> str | None:
    language = get_language()
    return to_locale(language) if language else None
