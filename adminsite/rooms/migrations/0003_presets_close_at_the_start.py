from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0002_translatable_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="preset",
            name="late_join",
            field=models.BooleanField(
                default=False,
                help_text="Otherwise whoever comes after the start watches. If they may, a player can try digits out under other names.",
                verbose_name="latecomers may play",
            ),
        ),
    ]
