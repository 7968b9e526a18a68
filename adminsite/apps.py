from django.contrib.admin.apps import AdminConfig


class HostAdminConfig(AdminConfig):
    default_site = "adminsite.site.HostSite"
