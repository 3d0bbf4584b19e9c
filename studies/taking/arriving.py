"""The pages by which a participant comes and goes."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collection.errors import Refused
from studies.models import Participant, Study
from studies.taking.consent import fingerprint, wording_of
from studies.taking.enrolment import Recruit, check_admission, enrol, new_token, returning, withdraw
from studies.taking.pages import notice, show, study_page
from studies.taking.tickets import TOKEN, forget, home_of, mode_of, remember

PROLIFIC = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
LONGEST_ID = 100


def is_someone_else(request: HttpRequest, participant: Participant) -> bool:
    """Tell whether a link is not for the participant whom this browser knows: a preview, or another recruit's."""
    given = request.POST or request.GET
    if "ticket" in given and request.method != "POST":
        return True
    if pid := _recruit(given).pid:
        return not Participant.objects.filter(pk=participant.pk, recruitment__prolific_pid=pid).exists()
    return False


def welcome(request: HttpRequest, study: Study, given: QueryDict, is_changed: bool = False) -> HttpResponse:
    """Ask for consent. Nothing is stored, so the form carries all that enrolling needs."""
    mode, recruit = mode_of(study, given.get("ticket", "")), _recruit(given)
    if mode == Participant.Mode.REAL and (known := returning(study, recruit)):
        return _go_on(request, known)
    check_admission(study, mode)
    wording = wording_of(study)
    carried = {name: given[name] for name in ("ticket", *PROLIFIC) if name in given}
    carried |= {"token": new_token(), "wording": fingerprint(wording)}
    return show(request, "consent", study, None, wording=wording, carried=carried, mode=mode, is_changed=is_changed)


@study_page
@require_POST
def consent(request: HttpRequest, study: Study, participant: Participant | None) -> HttpResponse:
    given = request.POST
    mode, wording, token = mode_of(study, given.get("ticket", "")), wording_of(study), given.get("token", "")
    is_real = mode == Participant.Mode.REAL
    if participant and is_real and participant.mode == mode and not is_someone_else(request, participant):
        return _go_on(request, participant)
    if given.get("wording") != fingerprint(wording):
        return welcome(request, study, given, is_changed=True)
    if not TOKEN.fullmatch(token) or Participant.objects.filter(token=token).exclude(study=study).exists():
        return welcome(request, study, given)
    return _go_on(request, enrol(study, mode, token, wording, _recruit(given) if is_real else Recruit()))


@study_page
@require_safe
def declined(request: HttpRequest, study: Study, participant: Participant | None) -> HttpResponse:
    if participant and participant.mode == Participant.Mode.REAL:
        return redirect("studies:withdraw", study.slug)
    text = "Nothing about you has been recorded. If you came from a recruitment platform, return the study there."
    return notice(request, study, None, "You are not taking part", text)


@study_page
@require_http_methods(["GET", "HEAD", "POST"])
def withdrawal(request: HttpRequest, study: Study, participant: Participant | None) -> HttpResponse:
    if participant is None:
        text = "This browser is not linked to any data in this study."
        return notice(request, study, None, "There is nothing to withdraw", text)
    if request.method != "POST":
        return show(request, "withdraw", study, participant)
    withdraw(participant)
    response = notice(request, study, None, "You have withdrawn", "All that was recorded about you has been deleted.")
    forget(response, study)
    return response


@study_page
@require_POST
def leave(request: HttpRequest, study: Study, participant: Participant | None) -> HttpResponse:
    """Free the browser for the next participant, or from a preview. The data stay."""
    is_preview = participant and participant.mode == Participant.Mode.PREVIEW
    response = redirect("admin:studies_study_launch", study.pk) if is_preview else redirect(home_of(study))
    forget(response, study)
    return response


def _go_on(request: HttpRequest, participant: Participant) -> HttpResponse:
    response = redirect(home_of(participant.study))
    remember(request, response, participant)
    return response


def _recruit(given: QueryDict) -> Recruit:
    ids = [given.get(name, "").strip() for name in PROLIFIC]
    if not all(len(each) <= LONGEST_ID and each.isprintable() for each in ids):
        raise Refused("The link is damaged: an id in it is too long or cannot be read.")
    # Opened from anywhere but Prolific, the link still holds its placeholders, which would make everyone one person.
    return Recruit(*("" if each.startswith("{{") else each for each in ids))
