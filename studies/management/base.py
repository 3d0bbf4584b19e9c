"""What the commands that name a study share."""

from collection.errors import Refused
from studies.models import Study


def study_named(slug: str) -> Study:
    studies = {study.slug: study for study in Study.objects.order_by("slug")}
    if slug not in studies:
        known = f"There are: {', '.join(studies)}." if studies else "There is none yet: study_example makes one."
        raise Refused(f"There is no study “{slug}”. {known}")
    return studies[slug]
