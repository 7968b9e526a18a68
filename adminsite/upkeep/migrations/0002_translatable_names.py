from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("upkeep", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="failedlogin",
            options={
                "default_permissions": ("view", "delete"),
                "verbose_name": "failed login",
                "verbose_name_plural": "failed logins",
            },
        ),
    ]
