from typing import Any

from django.db import migrations, models


def mark_existing_tournaments(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("events", "Tournament").objects.using(
        schema_editor.connection.alias
    )
    tournaments.filter(rounds__match__isnull=False).update(points_by_turnout=True)
    tournaments.filter(room__code__regex=r"^rehearsal-[0-9]+$", day=None).update(is_rehearsal=True)


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0002_translatable_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="late_player_ids",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="schedule",
            name="revision",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_rehearsal",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="latecomers",
            field=models.CharField(
                choices=[
                    ("watch", "Watch until the next round"),
                    ("play", "May join it"),
                    ("preset", "As the round's preset says"),
                ],
                db_default="preset",
                default="watch",
                help_text="If they may join, a player can try digits out under other names.",
                max_length=8,
                verbose_name="latecomers to a round",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="points_by_turnout",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="revision",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="automatic",
            field=models.BooleanField(
                default=True,
                help_text="Otherwise each waits for your button, the first one too.",
                verbose_name="rounds start by themselves",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="scoring",
            field=models.CharField(
                choices=[("points", "Points by rank"), ("time", "Total time")],
                default="points",
                help_text="Points: if N players begin the tournament, rank 1 in a round gets N points, rank 2 one fewer, and so on; whoever wins over half of the rounds comes first; ties go to the lower total time. Total time: a puzzle left unfinished counts the whole round and 10 seconds for each cell left. After that, fewer mistakes win.",
                max_length=8,
                verbose_name="scoring",
            ),
        ),
        migrations.RunPython(mark_existing_tournaments, migrations.RunPython.noop),
    ]
