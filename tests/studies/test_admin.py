from django.core.files.uploadedfile import SimpleUploadedFile

from collection.jobs import run_next_job
from studies.admin.urls import urlpatterns
from studies.models import Event, Participant, Study
from studies.taking.tickets import rehearsal_link
from tests.studies.designs import design, opened, ref

HOME = "/admin/studies/study/"


def form_values(response):
    """Return what the design form would send if nothing were touched."""
    formsets = [each.formset for each in response.context["inline_admin_formsets"]]
    forms = [response.context["adminform"].form, *(form for each in formsets for form in (each.management_form, *each))]
    fields = {field.html_name: field.value() for form in forms for field in form}
    return {name: value for name, value in fields.items() if value is not None and value is not False}


def test_tasks_are_written_by_pasting_addresses(researcher, photos):
    values = form_values(researcher.get(f"{HOME}add/")) | {"title": "T", "slug": "t", "consent_text": "C"}
    values |= {"conditions-0-name": "A", "conditions-0-cloud": "on", "tasks-TOTAL_FORMS": 2}
    values |= {"tasks-0-kind": "find", "tasks-0-photo": f"https://site.example/photo/{ref(3)}/?tag=italy"}
    values |= {"tasks-1-kind": "collect", "tasks-1-instructions": "Go", "tasks-1-query": "http://h/?tag=lake&page=2"}
    assert "A condition needs" in researcher.post(f"{HOME}add/", values | {"conditions-1-name": "B"}).content.decode()
    assert researcher.post(f"{HOME}add/", values).url.endswith("/launch/")
    assert list(Study.objects.get().tasks.values_list("photo", "query")) == [(ref(3), ""), (None, "tag=lake")]


def test_a_changed_design_discards_rehearsals_and_an_untouched_one_does_not(researcher, person):
    study = design(tasks=[{"photo": ref(0), "instructions": "Two\nlines"}])
    person(study, rehearsal_link(study, "preview")).finish()
    address = f"{HOME}{study.pk}/change/"
    values = form_values(researcher.get(address))
    assert (
        researcher.post(address, values | {"title": "New", "tasks-0-instructions": "Two\r\nlines"}).status_code == 302
    )
    assert Participant.objects.exists()
    researcher.post(address, values | {"tasks-0-DELETE": "on"})
    assert (Participant.objects.count(), study.tasks.count()) == (0, 0)


def test_a_design_with_participants_is_fixed_but_for_its_wording(researcher, person):
    study = design()
    address = f"{HOME}{study.pk}/"
    values = form_values(researcher.get(f"{address}change/"))
    person(opened(study))
    assert 'name="tasks-0-photo"' not in researcher.get(f"{address}change/").content.decode()
    changes = {"consent_text": "New", "seed": 9, "tasks-0-DELETE": "on", "conditions-0-cloud": "on"}
    assert researcher.post(f"{address}change/", values | changes).status_code == 302
    assert researcher.post(f"{address}delete/", {"post": "yes"}).status_code == 403
    researcher.post(f"{address}close/")
    drawn = researcher.post(f"{address}draw/", {"find": 2, "collect": 0, "explore": 0, "seed": 1}, follow=True)
    assert "Make a copy" in drawn.content.decode()
    study.refresh_from_db()
    assert (study.consent_text, study.seed, study.arrivals, study.status) == ("New", 1, 1, "closed")
    assert (study.tasks.count(), study.conditions.get().cloud) == (1, False)
    researcher.post(f"{address}delete/", {"post": "yes"})
    assert not Study.objects.exists()


def test_a_pilot_runs_as_a_job_and_can_be_discarded(researcher, photos):
    address = f"{HOME}{design().pk}/"
    researcher.post(f"{address}pilot/", {"participants": 2})
    assert run_next_job()
    assert "2 simulated participants finished" in researcher.get(f"{address}launch/").content.decode()
    researcher.post(f"{address}discard/")
    assert not Event.objects.exists()


def test_a_design_is_exported_imported_and_copied(researcher):
    address = f"{HOME}{design().pk}/"
    researcher.post(
        f"{HOME}import/", {"file": SimpleUploadedFile("s.json", researcher.get(f"{address}study.json").getvalue())}
    )
    researcher.post(f"{address}copy/")
    refused = researcher.post(f"{HOME}import/", {"file": SimpleUploadedFile("s.json", b"{"), "next": HOME}, follow=True)
    assert "not JSON" in refused.content.decode()
    assert sorted(Study.objects.values_list("slug", flat=True)) == ["s", "s-2", "s-3"]


def test_a_path_is_stepped_through_and_a_participant_excluded_or_withdrawn(researcher, person):
    study = opened(design({"cloud": True}))
    someone, address = person(study).to_task(), f"{HOME}{study.pk}/participants/1/"
    someone.get("/?tag=italy")
    assert "<mark>italy</mark>" in researcher.get(f"{address}?trial=1&event=3").content.decode()
    assert "<mark>" not in researcher.get(f"{address}?trial=x&event=2").content.decode()
    researcher.post(f"{address}exclude/", {"excluded": "on", "reason": "Too quick"})
    assert (someone.row.status, someone.row.exclusion_reason) == ("excluded", "Too quick")
    researcher.post(f"{address}withdraw/")
    assert not Event.objects.exists()


def test_other_staff_get_no_page_of_a_study(researcher):
    study = design()
    researcher.user.groups.clear()
    for page in urlpatterns:
        route = str(page.pattern).replace("<int:pk>", str(study.pk)).replace("<int:number>", "1")
        address = HOME + route.replace("<slug:name>", "time")
        assert {researcher.get(address).status_code, researcher.post(address).status_code} == {403, 405}
