import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import adminsite.groups.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0002_translatable_names"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("code", models.CharField(editable=False, max_length=24, verbose_name="code")),
                (
                    "projector_key",
                    models.CharField(
                        default=adminsite.groups.models.new_secret, editable=False, max_length=32
                    ),
                ),
                (
                    "show_names",
                    models.BooleanField(
                        default=True,
                        help_text="Anyone with the link sees the list. Without it, members type their name.",
                        verbose_name="list the names",
                    ),
                ),
                (
                    "shared_devices",
                    models.BooleanField(
                        default=True,
                        help_text="Members are signed out after the lesson. Otherwise they stay signed in.",
                        verbose_name="devices are shared",
                    ),
                ),
                (
                    "lesson_minutes",
                    models.PositiveSmallIntegerField(
                        default=45,
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="a lesson in minutes",
                    ),
                ),
                (
                    "contacts",
                    models.BooleanField(default=True, verbose_name="members may add contacts"),
                ),
                (
                    "invitations",
                    models.BooleanField(default=True, verbose_name="members may invite each other"),
                ),
                (
                    "own_rooms",
                    models.BooleanField(
                        default=True, verbose_name="members may make their own rooms"
                    ),
                ),
                (
                    "keep_days",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Older ones are deleted. Leave it empty to keep them.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="keep matches for days",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="owner",
                    ),
                ),
                (
                    "shared_with",
                    models.ManyToManyField(
                        blank=True,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="shared with",
                    ),
                ),
            ],
            options={
                "verbose_name": "group",
                "verbose_name_plural": "groups",
                "ordering": [django.db.models.functions.text.Lower("name"), "pk"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "joined_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("left_at", models.DateTimeField(editable=False, null=True)),
                ("listed_as", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "pin",
                    models.CharField(
                        default=adminsite.groups.models.new_pin,
                        editable=False,
                        max_length=8,
                        verbose_name="PIN",
                    ),
                ),
                (
                    "card",
                    models.CharField(
                        default=adminsite.groups.models.new_secret,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("4x4", "4x4"),
                            ("6x6", "6x6"),
                            ("8x8", "8x8"),
                            ("9x9", "9x9"),
                            ("12x12", "12x12"),
                            ("16x16", "16x16"),
                            ("jigsaw", "Jigsaw"),
                        ],
                        max_length=8,
                        verbose_name="kind",
                    ),
                ),
                (
                    "difficulty",
                    models.CharField(
                        blank=True,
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
                (
                    "extra_time_percent",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(200)],
                        verbose_name="extra time in percent",
                    ),
                ),
                (
                    "team",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="team"),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="groups.group",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "member",
                "verbose_name_plural": "members",
            },
        ),
        migrations.AddConstraint(
            model_name="group",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("code"), name="group_code_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("group", "player"), name="one_membership"),
        ),
    ]
