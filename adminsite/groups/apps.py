from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GroupsConfig(AppConfig):
    name = "adminsite.groups"
    verbose_name = _("Classes and clubs")
