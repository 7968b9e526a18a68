"""The steps of starting up that need no app: the settings, the data folder and the schema."""

import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from filelock import FileLock

from adminsite.config import databases, environment
from adminsite.config.environment import SetupError
from twisted_server.translation import gettext as _


class NewerSchema(SetupError):
    pass


def choose_settings() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "adminsite.settings"
    # A page that is not found is no news, and a wrong host name is explained to its visitor.
    logging.getLogger("django.request").setLevel(logging.ERROR)
    logging.getLogger("django.security.DisallowedHost").disabled = True


def make_data_folder() -> None:
    environment.database_url()
    environment.redis_url()
    environment.public_url()
    environment.hsts_seconds()
    environment.keep_days()
    folder = environment.data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "setup.lock"):
            if not environment.secret_key():
                environment.secret_key_file().touch(mode=0o600)
                environment.secret_key_file().write_text(secrets.token_urlsafe(48) + "\n")
    except OSError as error:
        cause = _("it is a file") if folder.is_file() else error.strerror
        raise SetupError(
            _("Cannot use {folder} as the data folder: {cause}.").format(folder=folder, cause=cause)
        ) from None


@contextmanager
def reaching_database() -> Iterator[None]:
    """Turns whatever is wrong with the database into one line."""
    try:
        django.setup()
        _check_encoding()
        yield
    except (DatabaseError, ImproperlyConfigured) as error:
        raise SetupError(databases.complaint(error)) from None


def migrate(alias: str = DEFAULT_DB_ALIAS, label: str | None = None) -> None:
    if needs_migrating(alias, label):
        call_command("migrate", database=alias, interactive=False, verbosity=0)


def needs_migrating(alias: str = DEFAULT_DB_ALIAS, label: str | None = None) -> bool:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        label = label or databases.label()
        raise NewerSchema(
            _("The database {database} is from a newer version of Ninefold.").format(database=label)
        )
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


def _check_encoding() -> None:
    """Requires UTF-8. In any other encoding, a name in a foreign script would fail a commit."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            if (encoding := cursor.fetchone()[0]) != "UTF8":
                raise ImproperlyConfigured(
                    _("its encoding is {encoding}, and must be UTF8").format(encoding=encoding)
                )
