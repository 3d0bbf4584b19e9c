from typing import Any

from collection.management.base import FacetryCommand
from collection.progress import terminal_progress
from collection.refresh import refresh
from studies.design.editing import create_example


class Command(FacetryCommand):
    help = "Create a within-subjects study of three conditions, with the slug “example”, on the current collection."

    def handle(self, **options: Any) -> None:
        with terminal_progress() as progress:
            refresh("browse", progress=progress)
        study, is_new = create_example()
        conditions = ", ".join(map(str, study.conditions.all()))
        state = "Created the study" if is_new else "Nothing changed: there is already a study"
        self.stdout.write(f"{state} “{study.slug}”, with {study.tasks.count()} tasks. Its conditions: {conditions}.")
        self.stdout.write(f"Try it with: study_pilot {study.slug} --participants 6")
        self.stdout.write("Preview and open it in the admin, under Studies.")
