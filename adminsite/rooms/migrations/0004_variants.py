from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0003_presets_close_at_the_start"),
    ]

    operations = [
        migrations.AddField(
            model_name="preset",
            name="variant",
            field=models.CharField(
                choices=[
                    ("classic", "Classic"),
                    ("any", "Any"),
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
                ],
                db_default="classic",
                default="classic",
                help_text="“Any” draws every puzzle of the kind, also those that mix rules.",
                max_length=16,
                verbose_name="variant",
            ),
        ),
        migrations.AlterField(
            model_name="preset",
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
                default="9x9",
                max_length=8,
                verbose_name="kind",
            ),
        ),
    ]
