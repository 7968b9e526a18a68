import django.core.validators
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("stress", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="stresstest",
            options={
                "default_permissions": ("add", "view"),
                "verbose_name": "stress test",
                "verbose_name_plural": "stress tests",
            },
        ),
        migrations.AlterField(
            model_name="stresstest",
            name="players",
            field=models.PositiveSmallIntegerField(
                default=8,
                help_text="Up to 2000 in all rooms together.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(2000),
                ],
                verbose_name="players in each room",
            ),
        ),
        migrations.AlterField(
            model_name="stresstest",
            name="rate",
            field=models.FloatField(
                default=1,
                help_text="0.2 is a move every five seconds. Up to 5000 a second in all.",
                validators=[
                    django.core.validators.MinValueValidator(0.05),
                    django.core.validators.MaxValueValidator(20),
                ],
                verbose_name="moves a second, each",
            ),
        ),
        migrations.AlterField(
            model_name="stresstest",
            name="rooms",
            field=models.PositiveSmallIntegerField(
                default=10,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(250),
                ],
                verbose_name="rooms",
            ),
        ),
        migrations.AlterField(
            model_name="stresstest",
            name="seconds",
            field=models.PositiveSmallIntegerField(
                default=20,
                help_text="Up to 300.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(300),
                ],
                verbose_name="seconds",
            ),
        ),
        migrations.AlterField(
            model_name="stresstest",
            name="started_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, verbose_name="started at"
            ),
        ),
    ]
