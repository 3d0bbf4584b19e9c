from collection.models import Job


class FacetLab(Job):
    """Gives the lab its place in the admin and its own permissions. Its rows are jobs: the lab's proofs among them."""

    class Meta:
        proxy = True
        default_permissions = ("view", "change")
        verbose_name = verbose_name_plural = "facet lab"
