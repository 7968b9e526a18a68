import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0001_initial"),
        ("history", "0003_variants"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="groups.group",
                verbose_name="group",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="owner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="winning_team",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="playedpuzzle",
            name="dealt_to",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="cells_dealt",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="difficulty",
            field=models.CharField(blank=True, db_default="", max_length=8),
        ),
        migrations.AddField(
            model_name="standing",
            name="further_solved",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="hints",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="kind",
            field=models.CharField(blank=True, db_default="", max_length=8),
        ),
        migrations.AddField(
            model_name="standing",
            name="variant",
            field=models.CharField(blank=True, db_default="", max_length=16),
        ),
        migrations.AddField(
            model_name="standing",
            name="played_ms",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="played_as",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="team",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
