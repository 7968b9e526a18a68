"""The Django project: the admin, the commands, and the store behind the service."""
