import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("banks", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="bank",
            options={
                "ordering": ["-is_starter", django.db.models.functions.text.Lower("name")],
                "verbose_name": "bank",
                "verbose_name_plural": "banks",
            },
        ),
        migrations.AlterModelOptions(
            name="job",
            options={"verbose_name": "report", "verbose_name_plural": "reports"},
        ),
        migrations.AlterModelOptions(
            name="puzzle",
            options={"verbose_name": "puzzle", "verbose_name_plural": "puzzles"},
        ),
        migrations.AlterField(
            model_name="bank",
            name="name",
            field=models.CharField(max_length=80, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="job",
            name="bank",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="banks.bank",
                verbose_name="bank",
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="started_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, verbose_name="started at"
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="title",
            field=models.CharField(max_length=300, verbose_name="title"),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="bank",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="puzzles",
                to="banks.bank",
                verbose_name="bank",
            ),
        ),
        migrations.AlterField(
            model_name="puzzle",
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
            model_name="puzzle",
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
        migrations.AlterField(
            model_name="puzzle",
            name="retired",
            field=models.BooleanField(
                default=False, help_text="A retired puzzle is never drawn.", verbose_name="retired"
            ),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="times_used",
            field=models.PositiveIntegerField(default=0, editable=False, verbose_name="times used"),
        ),
    ]
