"""A study's pages beside its form. Each name gets `studies_study_` before it."""

from django.urls import path

from studies.admin import launching, people, results

urlpatterns = [
    path("example/", launching.example, name="example"),
    path("import/", launching.upload, name="import"),
    path("<int:pk>/launch/", launching.launch, name="launch"),
    path("<int:pk>/draw/", launching.draw, name="draw"),
    path("<int:pk>/preview/", launching.preview, name="preview"),
    path("<int:pk>/pilot/", launching.pilot, name="pilot"),
    path("<int:pk>/discard/", launching.discard, name="discard"),
    path("<int:pk>/cue/", launching.cue, name="cue"),
    path("<int:pk>/open/", launching.begin, name="open"),
    path("<int:pk>/close/", launching.close, name="close"),
    path("<int:pk>/copy/", launching.copy, name="copy"),
    path("<int:pk>/study.json", launching.download, name="export"),
    path("<int:pk>/monitor/", people.monitor, name="monitor"),
    path("<int:pk>/participants/", people.participants, name="participants"),
    path("<int:pk>/participants/<int:number>/", people.participant, name="participant"),
    path("<int:pk>/participants/<int:number>/exclude/", people.exclude, name="exclude"),
    path("<int:pk>/participants/<int:number>/withdraw/", people.remove, name="withdraw"),
    path("<int:pk>/recruitment.csv", people.recruitment, name="recruitment"),
    path("<int:pk>/recruitment/erase/", people.erase_recruitment, name="erase"),
    path("<int:pk>/results/", results.results, name="results"),
    path("<int:pk>/results/<slug:name>.svg", results.plot, name="plot"),
    path("<int:pk>/results/statistics.csv", results.statistics, name="statistics"),
    path("<int:pk>/results/data.zip", results.data, name="data"),
]
