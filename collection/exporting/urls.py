from django.urls import path

from collection.exporting import views

urlpatterns = [path("download/", views.download, name="download")]
