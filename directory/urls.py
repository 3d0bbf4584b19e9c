"""The directory's addresses."""

from django.urls import path

from directory import views

urlpatterns = [
    path("directory/", views.category, name="directory"),
    path("api/directory/", views.whole_tree, name="api-directory"),
]
