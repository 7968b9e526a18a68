from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.common.command import HostCommand
from adminsite.stress.models import StressTest
from adminsite.stress.running import StressTestRunner
from adminsite.stress.target import own_urls


class Command(HostCommand):
    help = gettext_noop("Internal: the admin starts this to run a stress test.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("test", type=int)

    def handle(self, *args: Any, **options: Any) -> None:
        unfinished = StressTest.objects.filter(status=StressTest.Status.RUNNING)
        test = unfinished.filter(pk=options["test"], transport__in=own_urls()).first()
        if test is None:
            raise CommandError(
                _("There is no stress test {number} to run from here.").format(
                    number=options["test"]
                )
            )
        StressTestRunner(test).run()
