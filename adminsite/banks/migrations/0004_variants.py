from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("banks", "0003_job_before_its_bank"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="puzzle",
            name="once_in_a_bank",
        ),
        migrations.AddField(
            model_name="bank",
            name="source_digest",
            field=models.CharField(db_default="", default="", editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="author",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="author"),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="rule_types",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="rules",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="rules_digest",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="text",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="text"),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="title",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="title"),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="variant",
            field=models.CharField(
                choices=[
                    ("classic", "Classic"),
                    ("diagonal", "Diagonal"),
                    ("windoku", "Windoku"),
                    ("killer", "Killer"),
                    ("thermo", "Thermo"),
                    ("arrow", "Arrow"),
                    ("kropki", "Kropki"),
                    ("xv", "XV"),
                    ("odd-even", "Odd-even"),
                    ("anti-knight", "Anti-knight"),
                    ("non-consecutive", "Non-consecutive"),
                    ("mixed", "Mixed"),
                ],
                db_default="classic",
                default="classic",
                max_length=16,
                verbose_name="variant",
            ),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="kind",
            field=models.CharField(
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
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(
                fields=["bank", "kind", "variant", "times_used"],
                name="banks_puzzl_bank_id_a48551_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(
                fields=["bank", "kind", "variant", "difficulty", "times_used"],
                name="banks_puzzl_bank_id_22ac10_idx",
            ),
        ),
        migrations.AddConstraint(
            model_name="puzzle",
            constraint=models.UniqueConstraint(
                fields=("bank", "givens", "regions", "rules_digest"), name="once_in_a_bank"
            ),
        ),
    ]
