from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class EventsConfig(AppConfig):
    name = "adminsite.events"
    verbose_name = _("Events")

    def ready(self) -> None:
        from adminsite.banks.stock import bank_filled  # this module is loaded before the models
        from adminsite.events.dependants import follow_filled_bank

        bank_filled.connect(follow_filled_bank)
