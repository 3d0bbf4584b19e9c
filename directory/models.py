from collection.models import Job


class DirectoryLab(Job):
    """Gives the lab its place in the admin and its own permissions. Its trials are jobs."""

    class Meta:
        proxy = True
        default_permissions = ("view", "change")
        verbose_name = verbose_name_plural = "directory lab"
