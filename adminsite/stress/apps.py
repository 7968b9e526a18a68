from django.apps import AppConfig


class StressConfig(AppConfig):
    name = "adminsite.stress"
    verbose_name = "Capacity"
