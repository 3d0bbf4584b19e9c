"""Results, plots and downloads. scipy's statistics are slow to import, so only these views do."""

from tempfile import TemporaryFile

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from collection.admin.pages import looks
from collection.edition import current_edition
from collection.spreadsheets import csv_response
from studies.admin.forms import SelectionForm, values_of
from studies.admin.pages import SEE_DATA, show, study_at
from studies.analysis.selection import Selection
from studies.analysis.tables import Tables, write_archive
from studies.models import Participant
from studies.taking.progress import end_overdue_trials


def _selection(request: HttpRequest) -> Selection:
    return Selection(**values_of(SelectionForm(request.GET)))


@looks(SEE_DATA)
def results(request: HttpRequest, pk: int) -> HttpResponse:
    from studies.analysis.findings import findings_of, tallies_of

    study, selection = study_at(pk), _selection(request)
    end_overdue_trials(study)
    counted = selection.participants(study)
    return show(
        request,
        "results",
        study,
        form=SelectionForm(request.GET),
        counted=counted.count(),
        rehearsed=counted.exclude(mode=Participant.Mode.REAL).count(),
        has_pilots=study.participants.filter(mode=Participant.Mode.PILOT).exists(),
        findings=findings_of(study, selection),
        tallies=tallies_of(study, selection),
    )


@looks(SEE_DATA)
def plot(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    from studies.analysis import plots
    from studies.analysis.scores import scores_of

    study = study_at(pk)
    for measure, scores in scores_of(study, _selection(request), only=name).items():
        return plots.plot(measure, scores, list(study.conditions.all()))
    raise Http404


@looks(SEE_DATA)
def statistics(request: HttpRequest, pk: int) -> HttpResponseBase:
    from studies.analysis.findings import findings_of
    from studies.analysis.statistics_file import HEADER, statistics_rows

    study = study_at(pk)
    return csv_response(
        f"{study.slug}-statistics.csv", HEADER, statistics_rows(findings_of(study, _selection(request)))
    )


@looks(SEE_DATA)
def data(request: HttpRequest, pk: int) -> HttpResponseBase:
    study = study_at(pk)
    tables = Tables(study, _selection(request).modes, current_edition().index)
    archive = TemporaryFile()  # noqa: SIM115 - the response closes it
    write_archive(tables, archive)
    archive.seek(0)
    return FileResponse(archive, as_attachment=True, filename=f"{study.slug}.zip")
