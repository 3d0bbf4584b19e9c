"""The collection's pages in the admin."""

from django.urls import path

from collection.admin import importing, jobs, photos, proposing, rules, start, tags, users
from collection.admin.site import Section

SECTIONS = [
    Section(10, "Import", "sources", "collection.view_source", start.import_step),
    Section(30, "Photos", "photos", "collection.view_photo"),
    Section(31, "Tags", "tags", "collection.view_tag"),
    Section(32, "Users", "users", "collection.view_user"),
    Section(60, "Rules", "rules", "collection.view_rule"),
    Section(61, "History", "history", "collection.view_rule"),
    Section(62, "Jobs", "jobs", "collection.view_job"),
]

urlpatterns = [
    path("status/", start.status, name="status"),
    path("import/", importing.sources, name="sources"),
    path("import/<int:number>/remove/", importing.remove, name="remove-source"),
    path("import/pictures/", importing.upload_pictures, name="upload-pictures"),
    path("import/table/", importing.table, name="table"),
    path("import/table/upload/", importing.upload_table, name="upload-table"),
    path("import/table/start/", importing.import_table, name="import-table"),
    path("photos/", photos.photos, name="photos"),
    path("photos/change/", photos.change_photos, name="change-photos"),
    path("photos/<int:ref>/", photos.photo, name="photo"),
    path("photos/<int:ref>/edit/", photos.edit_photo, name="edit-photo"),
    path("photos/<int:ref>/thumbnail/", photos.thumbnail, name="thumbnail"),
    path("tags/", tags.tags, name="tags"),
    path("tags/tag/", tags.tag, name="tag"),
    path("tags/show/", tags.show_tags, name="show-tags"),
    path("tags/complete/", tags.complete, name="complete"),
    path("users/", users.users, name="users"),
    path("users/show/", users.show_users, name="show-users"),
    path("rules/", rules.rules, name="rules"),
    path("rules/<int:number>/", rules.rule, name="rule"),
    path("rules/new/", proposing.propose, name="propose"),
    path("rules/review/", proposing.review, name="review"),
    path("rules/make/", proposing.make, name="make"),
    path("rules/delete/", rules.delete_rules, name="delete-rules"),
    path("rules/download/", rules.download, name="download-rules"),
    path("rules/upload/", rules.upload, name="upload-rules"),
    path("history/", rules.history, name="history"),
    path("history/undo/", rules.undo_everything, name="undo-everything"),
    path("history/<int:number>/undo/", rules.undo, name="undo"),
    path("history/<int:number>/redo/", rules.redo, name="redo"),
    path("jobs/", jobs.jobs, name="jobs"),
    path("jobs/<int:number>/", jobs.job, name="job"),
    path("jobs/<int:number>/progress/", jobs.progress, name="job-progress"),
]
