from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0004_damage"),
    ]

    operations = [
        migrations.AddField(
            model_name="node",
            name="knows_rules",
            field=models.BooleanField(db_default=False, default=True),
        ),
    ]
