import django.db.models.deletion
from django.db import migrations, models

import adminsite.common.modes
import adminsite.events.models


class Migration(migrations.Migration):
    dependencies = [
        ("banks", "0002_translatable_names"),
        ("events", "0001_initial"),
        ("rooms", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="round",
            options={"ordering": ["pk"], "verbose_name": "round", "verbose_name_plural": "rounds"},
        ),
        migrations.AlterModelOptions(
            name="run",
            options={"ordering": ["-due_at"], "verbose_name": "run", "verbose_name_plural": "runs"},
        ),
        migrations.AlterModelOptions(
            name="schedule",
            options={"verbose_name": "schedule", "verbose_name_plural": "schedules"},
        ),
        migrations.AlterModelOptions(
            name="tournament",
            options={"verbose_name": "tournament", "verbose_name_plural": "tournaments"},
        ),
        migrations.AlterField(
            model_name="round",
            name="bank",
            field=models.ForeignKey(
                blank=True,
                limit_choices_to={"is_starter": False},
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="banks.bank",
                verbose_name="bank",
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="preset",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rooms.preset",
                verbose_name="preset",
            ),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="bank",
            field=models.ForeignKey(
                blank=True,
                limit_choices_to={"is_starter": False},
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="banks.bank",
                verbose_name="bank",
            ),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="enabled",
            field=models.BooleanField(default=True, verbose_name="enabled"),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="name",
            field=models.CharField(
                help_text="Players see this before the game.", max_length=80, verbose_name="name"
            ),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="preset",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rooms.preset",
                verbose_name="preset",
            ),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="repeat",
            field=models.CharField(
                choices=[("once", "Once"), ("daily", "Daily"), ("weekly", "On chosen weekdays")],
                default="once",
                max_length=8,
                verbose_name="repeat",
            ),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="room",
            field=models.ForeignKey(
                limit_choices_to={"hosted": True},
                on_delete=django.db.models.deletion.CASCADE,
                to="rooms.room",
                verbose_name="room",
            ),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="time",
            field=models.TimeField(verbose_name="time"),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="time_zone",
            field=models.CharField(
                default=adminsite.events.models.local_zone, max_length=64, verbose_name="time zone"
            ),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="weekdays",
            field=models.JSONField(blank=True, default=list, verbose_name="weekdays"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="late_entry",
            field=models.BooleanField(
                default=True,
                help_text="Otherwise, whoever missed the first round can only watch.",
                verbose_name="late entry",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="name",
            field=models.CharField(max_length=80, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="room",
            field=models.ForeignKey(
                limit_choices_to=adminsite.common.modes.tournament_rooms,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                to="rooms.room",
                verbose_name="room",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="scoring",
            field=models.CharField(
                choices=[("points", "Points by rank"), ("time", "Total time")],
                default="points",
                help_text="Points: among N players, rank 1 gets N points, rank 2 one fewer, and so on; ties go to the lower total time. Total time: a puzzle left unfinished counts the whole round and 10 seconds for each cell left. After that, fewer mistakes win.",
                max_length=8,
                verbose_name="scoring",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="time",
            field=models.TimeField(
                blank=True,
                help_text="Leave the date and time empty to start it by hand.",
                null=True,
                verbose_name="time",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="time_zone",
            field=models.CharField(
                default=adminsite.events.models.local_zone, max_length=64, verbose_name="time zone"
            ),
        ),
    ]
