"""From a design to a link: draw tasks, try the study, open and close it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from collection.admin.pages import acts, looks, posted_numbers
from collection.errors import Refused
from collection.jobs import enqueue
from collection.models import Job
from collection.spreadsheets import attachment
from studies.admin.forms import DrawForm, PilotForm, values_of
from studies.admin.pages import ADD, CHANGE, SEE, done, show, study_at
from studies.design import editing, opening, pictures, transfer
from studies.design.schedule import Plan
from studies.models import Participant
from studies.taking.arriving import PROLIFIC
from studies.taking.consent import wording_of
from studies.taking.tickets import home_of, rehearsal_link

PILOT_JOB = "studies.pilot.run.pilot_job"
MOST_PLACES_SHOWN = 36


@looks(SEE)
def launch(request: HttpRequest, pk: int) -> HttpResponse:
    study = study_at(pk)
    plan, faults = Plan(study), list(opening.design_faults(study))
    site = settings.FACETRY_URL or request.build_absolute_uri("/")
    link = "/".join(site.split("/")[:3]) + home_of(study)
    places = range(1, min(plan.schedule.cycle, MOST_PLACES_SHOWN) + 1) if not faults else ()
    return show(
        request,
        "launch",
        study,
        plan=plan,
        obstacles=opening.obstacles(study),
        places=[(place, plan.blocks(place)) for place in places],
        wording=wording_of(study),
        draw_form=DrawForm(),
        pilot_form=PilotForm(initial={"participants": max(plan.schedule.round, 6)}),
        job=Job.objects.filter(function=PILOT_JOB, arguments__study=study.pk).last(),
        rehearsals=study.participants.exclude(mode=Participant.Mode.REAL).count(),
        checks=[] if study.is_open else pictures.pictures_to_check(study),
        link=link,
        prolific_link=f"{link}?" + "&".join(f"{name}={{{{%{name}%}}}}" for name in PROLIFIC),
        is_local=link.split("/")[2].startswith(("localhost", "127.", "[::1]")),
    )


@acts(ADD)
def example(request: HttpRequest) -> HttpResponse:
    study, is_new = editing.create_example()
    return done(request, study, "The example is ready." if is_new else "The example was already there.")


@acts(ADD)
def upload(request: HttpRequest) -> HttpResponse:
    if (file := request.FILES.get("file")) is None:
        raise Refused("Choose a study’s JSON file first.")
    study = transfer.import_study(file)
    return done(request, study, f"Imported as the draft “{study.slug}”.")


@acts(ADD)
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    study = transfer.copy_study(study_at(pk))
    return done(request, study, f"This is the copy, “{study.slug}”. It has the design and none of the data.", "change")


@looks(SEE)
def download(request: HttpRequest, pk: int) -> HttpResponseBase:
    study = study_at(pk)
    return attachment(f"{study.slug}.json", "application/json", [transfer.design_json(study)])


@acts(CHANGE)
def draw(request: HttpRequest, pk: int) -> HttpResponse:
    study = study_at(pk)
    tasks = editing.draw_tasks(study, editing.Order(**values_of(DrawForm(request.POST))))
    return done(request, study, f"Tasks drawn: {len(tasks)}. You can edit them under Design.")


@acts(SEE)
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    study = study_at(pk)
    opening.refuse_any(list(opening.design_faults(study)))
    return redirect(rehearsal_link(study, Participant.Mode.PREVIEW))


@acts(CHANGE)
def pilot(request: HttpRequest, pk: int) -> HttpResponse:
    study = study_at(pk)
    opening.refuse_any(opening.obstacles(study))
    enqueue(PILOT_JOB, f"Pilot of “{study}”", study=study.pk, **values_of(PilotForm(request.POST)))
    return redirect("admin:studies_study_launch", study.pk)


@acts(CHANGE)
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    study = study_at(pk)
    return done(request, study, f"Previews and pilots discarded: {editing.discard_rehearsals(study)}.")


@acts(CHANGE)
def cue(request: HttpRequest, pk: int) -> HttpResponse:
    study = study_at(pk)
    task = get_object_or_404(study.tasks, pk__in=posted_numbers(request, "task")[:1])
    if study.is_open or "picture" not in request.FILES:
        raise Refused("A picture is copied only by the check before a study opens.")
    pictures.keep_copy(task, request.FILES["picture"].file)  # type: ignore[union-attr, arg-type]
    return HttpResponse(status=204)


@acts(CHANGE)
def begin(request: HttpRequest, pk: int) -> HttpResponse:
    study = study_at(pk)
    opening.open_study(study, set(request.POST.get("loaded", "").splitlines()))
    return done(request, study, "The study is open. Send out its link.")


@acts(CHANGE)
def close(request: HttpRequest, pk: int) -> HttpResponse:
    study = study_at(pk)
    opening.close_study(study)
    return done(request, study, "The study is closed. Its participants can still withdraw.")
