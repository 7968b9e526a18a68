from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class StressConfig(AppConfig):
    name = "adminsite.stress"
    verbose_name = _("Capacity")
