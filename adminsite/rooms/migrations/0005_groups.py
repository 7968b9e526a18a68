import django.core.validators
import django.db.models.deletion
import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0001_initial"),
        ("rooms", "0004_variants"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="command",
            name="room_number",
            field=models.BigIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="preset",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="owner",
            ),
        ),
        migrations.AddField(
            model_name="preset",
            name="shared_with",
            field=models.ManyToManyField(
                blank=True,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="shared with",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="another_puzzle",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="The race then goes on until all have finished, or the time is up.",
                verbose_name="a finisher gets another puzzle",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="group",
            field=models.ForeignKey(
                blank=True,
                help_text="Only its members may enter.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rooms",
                to="groups.group",
                verbose_name="group",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="guest_names",
            field=models.CharField(
                choices=[
                    ("typed", "As they type them"),
                    ("generated", "Generated nicknames"),
                    ("approved", "A nickname until I approve the name"),
                ],
                db_default="typed",
                default="typed",
                max_length=12,
                verbose_name="guests' names",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="hints",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="They are counted.",
                verbose_name="hints are allowed",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="own_levels",
            field=models.BooleanField(
                db_default=True,
                default=True,
                help_text="With their extra time, as set on the group's page.",
                verbose_name="members play at their own level",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="owner",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="ranks",
            field=models.CharField(
                choices=[("all", "All ranks"), ("top3", "The first three"), ("none", "No ranks")],
                db_default="all",
                default="all",
                help_text="You always see all. Hiding ranks also hides rivals' grids.",
                max_length=8,
                verbose_name="players see",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="shared_with",
            field=models.ManyToManyField(
                blank=True,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="shared with",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="teams",
            field=models.PositiveSmallIntegerField(
                db_default=2,
                default=2,
                validators=[
                    django.core.validators.MinValueValidator(2),
                    django.core.validators.MaxValueValidator(12),
                ],
                verbose_name="number of teams",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="teams_by",
            field=models.CharField(
                choices=[
                    ("kept", "The group's kept teams"),
                    ("random", "Drawn at random for each game"),
                    ("balanced", "Balanced by past results for each game"),
                ],
                db_default="random",
                default="random",
                max_length=8,
                verbose_name="teams are",
            ),
        ),
        migrations.AlterField(
            model_name="command",
            name="action",
            field=models.CharField(
                choices=[
                    ("start", "Start"),
                    ("end", "End"),
                    ("pause", "Pause"),
                    ("resume", "Resume"),
                    ("add_time", "Add time"),
                    ("lock", "Lock"),
                    ("unlock", "Unlock"),
                    ("announce", "Announce"),
                    ("kick", "Remove"),
                    ("ban", "Ban"),
                    ("unban", "Unban"),
                    ("rename", "Rename"),
                    ("add_bots", "Add bots"),
                    ("stop_bots", "Stop bots"),
                    ("next_round", "Start round"),
                    ("refresh", "Refresh"),
                    ("forget", "Delete player"),
                    ("refresh_group", "Refresh group"),
                ],
                max_length=16,
                verbose_name="action",
            ),
        ),
        migrations.AlterField(
            model_name="preset",
            name="name",
            field=models.CharField(max_length=40, verbose_name="name"),
        ),
        migrations.AddConstraint(
            model_name="preset",
            constraint=models.UniqueConstraint(
                models.F("name"),
                django.db.models.functions.comparison.Coalesce(
                    "owner", 0, output_field=models.BigIntegerField()
                ),
                name="one_preset_of_a_name",
            ),
        ),
    ]
