from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="player",
            options={"verbose_name": "player", "verbose_name_plural": "players"},
        ),
        migrations.AlterField(
            model_name="player",
            name="bot",
            field=models.BooleanField(default=False, verbose_name="bot"),
        ),
        migrations.AlterField(
            model_name="player",
            name="id",
            field=models.BigIntegerField(primary_key=True, serialize=False, verbose_name="id"),
        ),
        migrations.AlterField(
            model_name="player",
            name="last_room",
            field=models.CharField(blank=True, max_length=24, verbose_name="last room"),
        ),
        migrations.AlterField(
            model_name="player",
            name="name",
            field=models.CharField(max_length=24, verbose_name="name"),
        ),
    ]
