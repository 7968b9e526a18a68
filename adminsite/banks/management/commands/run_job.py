from typing import Any

from django.core.management import CommandError, CommandParser

from adminsite.banks.jobs import JobRunner
from adminsite.banks.models import Job
from adminsite.common.command import HostCommand


class Command(HostCommand):
    help = "Internal: the admin starts this to run an import or a generation."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("job", type=int)

    def handle(self, *args: Any, **options: Any) -> None:
        job = Job.objects.filter(pk=options["job"], status=Job.Status.RUNNING).first()
        if job is None:
            raise CommandError(f"There is no unfinished job {options['job']}.")
        JobRunner(job).run()
