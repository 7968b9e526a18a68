from django.db import migrations, models

import adminsite.common.modes


class Migration(migrations.Migration):
    dependencies = [
        ("history", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="match",
            options={
                "permissions": [("correct_match", "Can disqualify and reinstate players")],
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.AlterField(
            model_name="correction",
            name="reason",
            field=models.CharField(max_length=200, verbose_name="reason"),
        ),
        migrations.AlterField(
            model_name="match",
            name="mode",
            field=models.CharField(
                choices=adminsite.common.modes.mode_choices, max_length=8, verbose_name="mode"
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="room",
            field=models.CharField(db_index=True, max_length=24, verbose_name="room"),
        ),
        migrations.AlterField(
            model_name="playedpuzzle",
            name="difficulty",
            field=models.CharField(
                choices=[
                    ("easy", "Easy"),
                    ("medium", "Medium"),
                    ("hard", "Hard"),
                    ("expert", "Expert"),
                    ("extreme", "Extreme"),
                ],
                max_length=8,
                verbose_name="difficulty",
            ),
        ),
        migrations.AlterField(
            model_name="playedpuzzle",
            name="kind",
            field=models.CharField(
                choices=[
                    ("4x4", "4x4"),
                    ("6x6", "6x6"),
                    ("9x9", "9x9"),
                    ("16x16", "16x16"),
                    ("jigsaw", "Jigsaw"),
                ],
                max_length=8,
                verbose_name="kind",
            ),
        ),
    ]
