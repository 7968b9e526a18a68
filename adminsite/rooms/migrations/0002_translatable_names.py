import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import adminsite.common.modes


class Migration(migrations.Migration):
    dependencies = [
        ("banks", "0002_translatable_names"),
        ("rooms", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="command",
            options={"verbose_name": "logged action", "verbose_name_plural": "logged actions"},
        ),
        migrations.AlterModelOptions(
            name="preset",
            options={
                "ordering": ["name"],
                "verbose_name": "preset",
                "verbose_name_plural": "presets",
            },
        ),
        migrations.AlterModelOptions(
            name="room",
            options={"verbose_name": "room", "verbose_name_plural": "rooms"},
        ),
        migrations.AlterField(
            model_name="command",
            name="action",
            field=models.CharField(
                choices=[
                    ("start", "Start"),
                    ("end", "End"),
                    ("pause", "Pause"),
                    ("resume", "Resume"),
                    ("add_time", "Add time"),
                    ("lock", "Lock"),
                    ("unlock", "Unlock"),
                    ("announce", "Announce"),
                    ("kick", "Remove"),
                    ("ban", "Ban"),
                    ("unban", "Unban"),
                    ("rename", "Rename"),
                    ("add_bots", "Add bots"),
                    ("stop_bots", "Stop bots"),
                    ("next_round", "Start round"),
                    ("refresh", "Refresh"),
                    ("forget", "Delete player"),
                ],
                max_length=16,
                verbose_name="action",
            ),
        ),
        migrations.AlterField(
            model_name="command",
            name="arguments",
            field=models.JSONField(default=dict, verbose_name="arguments"),
        ),
        migrations.AlterField(
            model_name="command",
            name="expires_at",
            field=models.DateTimeField(verbose_name="expires at"),
        ),
        migrations.AlterField(
            model_name="command",
            name="result",
            field=models.TextField(blank=True, verbose_name="result"),
        ),
        migrations.AlterField(
            model_name="command",
            name="room",
            field=models.CharField(max_length=24, verbose_name="room"),
        ),
        migrations.AlterField(
            model_name="command",
            name="status",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("taken", "Taken"),
                    ("done", "Done"),
                    ("failed", "Failed"),
                    ("expired", "Expired"),
                ],
                db_index=True,
                default="waiting",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="preset",
            name="difficulty",
            field=models.CharField(
                choices=[
                    ("easy", "Easy"),
                    ("medium", "Medium"),
                    ("hard", "Hard"),
                    ("expert", "Expert"),
                    ("extreme", "Extreme"),
                ],
                default="easy",
                max_length=8,
                verbose_name="difficulty",
            ),
        ),
        migrations.AlterField(
            model_name="preset",
            name="kind",
            field=models.CharField(
                choices=[
                    ("4x4", "4x4"),
                    ("6x6", "6x6"),
                    ("9x9", "9x9"),
                    ("16x16", "16x16"),
                    ("jigsaw", "Jigsaw"),
                ],
                default="9x9",
                max_length=8,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="preset",
            name="name",
            field=models.CharField(max_length=40, unique=True, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="room",
            name="bank",
            field=models.ForeignKey(
                blank=True,
                help_text="Where the puzzles come from, least used first.",
                limit_choices_to={"is_starter": False},
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                to="banks.bank",
                verbose_name="bank",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="code",
            field=models.CharField(
                help_text="What players type to get in, in any letter case.",
                max_length=24,
                validators=[
                    django.core.validators.RegexValidator(
                        "\\A[A-Za-z0-9-]{1,24}\\Z", "Use letters, digits and dashes only."
                    )
                ],
                verbose_name="code",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="mode",
            field=models.CharField(
                choices=adminsite.common.modes.hosted_mode_choices,
                default="race",
                max_length=8,
                verbose_name="mode",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="preset",
            field=models.ForeignKey(
                blank=True,
                help_text="The kind of puzzle, the duration and the rules. Without one: an easy 9x9.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                to="rooms.preset",
                verbose_name="preset",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="public",
            field=models.BooleanField(
                default=False,
                help_text="Listed on the game's first page while someone is in it.",
                verbose_name="public",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="seats",
            field=models.PositiveSmallIntegerField(
                default=2000,
                help_text="Spectators need none.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(2000),
                ],
                verbose_name="seats",
            ),
        ),
    ]
