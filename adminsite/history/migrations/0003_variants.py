from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("history", "0002_translatable_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="playedpuzzle",
            name="author",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="author"),
        ),
        migrations.AddField(
            model_name="playedpuzzle",
            name="rule_types",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="playedpuzzle",
            name="rules",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="playedpuzzle",
            name="rules_digest",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="playedpuzzle",
            name="text",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="text"),
        ),
        migrations.AddField(
            model_name="playedpuzzle",
            name="title",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="title"),
        ),
        migrations.AddField(
            model_name="playedpuzzle",
            name="variant",
            field=models.CharField(
                choices=[
                    ("classic", "Classic"),
                    ("diagonal", "Diagonal"),
                    ("windoku", "Windoku"),
                    ("killer", "Killer"),
                    ("thermo", "Thermo"),
                    ("arrow", "Arrow"),
                    ("kropki", "Kropki"),
                    ("xv", "XV"),
                    ("odd-even", "Odd-even"),
                    ("anti-knight", "Anti-knight"),
                    ("non-consecutive", "Non-consecutive"),
                    ("mixed", "Mixed"),
                ],
                db_default="classic",
                default="classic",
                max_length=16,
                verbose_name="variant",
            ),
        ),
        migrations.AlterField(
            model_name="playedpuzzle",
            name="kind",
            field=models.CharField(
                choices=[
                    ("4x4", "4x4"),
                    ("6x6", "6x6"),
                    ("8x8", "8x8"),
                    ("9x9", "9x9"),
                    ("12x12", "12x12"),
                    ("16x16", "16x16"),
                    ("jigsaw", "Jigsaw"),
                ],
                max_length=8,
                verbose_name="kind",
            ),
        ),
    ]
