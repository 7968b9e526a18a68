import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("banks", "0002_translatable_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="new_bank_name",
            field=models.CharField(blank=True, db_default="", max_length=80),
        ),
        migrations.AlterField(
            model_name="job",
            name="bank",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="banks.bank",
                verbose_name="bank",
            ),
        ),
    ]
