import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("collection", "0002_scanned_files")]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.TextField()),
                ("author", models.CharField(blank=True, max_length=150)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "undone",
                    models.JSONField(
                        default=list, help_text="The rules that were deleted, so that they can be put back."
                    ),
                ),
                ("undone_by", models.CharField(blank=True, max_length=150)),
            ],
            options={"verbose_name_plural": "history", "default_permissions": ()},
        ),
        migrations.AddField(
            model_name="rule",
            name="change",
            field=models.ForeignKey(
                default=0, on_delete=django.db.models.deletion.PROTECT, related_name="rules", to="collection.change"
            ),
            preserve_default=False,
        ),
    ]
