from django.contrib import admin
from django.urls import URLPattern, path

from directory.models import DirectoryLab
from facets.lab.admin import LabAdmin


@admin.register(DirectoryLab)
class DirectoryLabAdmin(LabAdmin):
    def get_urls(self) -> list[URLPattern]:
        # Not at the top: every command loads the admin, and few need the index.
        from directory.lab import views

        return [
            path("", self.guarded(views.lab), name="directory_directorylab_changelist"),
            path("trials/", self.guarded(views.start), name="directory_directorylab_start"),
            path("trials/<int:number>/", self.guarded(views.lab), name="directory_directorylab_trial"),
            path("trials/<int:number>/<slug:name>.svg", self.guarded(views.plot), name="directory_directorylab_plot"),
            path("trials/<int:number>/publish/", self.guarded(views.publish), name="directory_directorylab_publish"),
        ]
