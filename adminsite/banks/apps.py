from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BanksConfig(AppConfig):
    name = "adminsite.banks"
    verbose_name = _("Puzzles")
