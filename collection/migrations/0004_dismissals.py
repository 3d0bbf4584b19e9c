from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("collection", "0003_changes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Dismissal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("action", models.CharField(max_length=20)),
                ("tag", models.TextField()),
                ("target", models.TextField(blank=True)),
                ("author", models.CharField(blank=True, max_length=150)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
