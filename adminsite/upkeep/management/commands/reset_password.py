from typing import Any

from axes.utils import reset as lift_locks
from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.common.command import HostCommand
from adminsite.upkeep.passwords import ADMIN_USER, invent_password


class Command(HostCommand):
    help = gettext_noop("Give a user a new password, and lift the locks on failed logins.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", nargs="?", default=ADMIN_USER, help=_("default: admin"))

    def handle(self, *args: Any, **options: Any) -> None:
        user = User.objects.filter(username=options["user"]).first()
        if user is None:
            raise CommandError(_no_such_user(options["user"]))
        user.set_password(password := invent_password())
        user.save(update_fields=["password"])
        lift_locks()  # whoever has lost a password has probably guessed at it
        text = _("The password of {user} is now: {password}")
        self.stdout.write(text.format(user=user.username, password=password))


def _no_such_user(name: str) -> str:
    if others := ", ".join(User.objects.values_list("username", flat=True)):
        return _("There is no user {name}. There are: {others}.").format(name=name, others=others)
    return _("This data folder has no user yet. The server's first start makes one.")
