from django.apps import AppConfig
from django.db.backends.signals import connection_created

from adminsite.config import databases


class StoreConfig(AppConfig):
    name = "adminsite.store"

    def ready(self) -> None:
        connection_created.connect(databases.ask_for_keepalives)
