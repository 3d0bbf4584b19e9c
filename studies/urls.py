"""A participant's addresses. None needs an account."""

from django.urls import path

from studies.taking import arriving, views

app_name = "studies"
urlpatterns = [
    path("<slug:slug>/", views.step, name="step"),
    path("<slug:slug>/consent/", arriving.consent, name="consent"),
    path("<slug:slug>/declined/", arriving.declined, name="declined"),
    path("<slug:slug>/withdraw/", arriving.withdrawal, name="withdraw"),
    path("<slug:slug>/leave/", arriving.leave, name="leave"),
    path("<slug:slug>/act/", views.act, name="act"),
    path("<slug:slug>/report/", views.report, name="report"),
    path("<slug:slug>/cue/<int:number>/<int:position>", views.cue, name="cue"),
]
