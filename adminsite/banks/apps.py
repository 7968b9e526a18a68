from django.apps import AppConfig


class BanksConfig(AppConfig):
    name = "adminsite.banks"
    verbose_name = "Puzzles"
