"""The facets' pages in the admin, apart from the lab."""

from django.urls import path

from collection.admin.site import Section
from facets import editor
from facets.suggestions import views

SECTIONS = [
    Section(20, "Suggestions", "suggestions", "collection.view_rule", views.review_step),
    Section(40, "Facets", "facets", "collection.view_rule", editor.naming_step),
]
CHOICES = {"kind": editor.kind_titles, "facet": editor.mined_titles}

urlpatterns = [
    path("suggestions/", views.suggestions, name="suggestions"),
    path("suggestions/decide/", views.decide, name="decide"),
    path("panel/", editor.facets, name="facets"),
]
