"""The site's root addresses."""

from django.contrib import admin
from django.urls import include, path

from browser.views import api, browse, errors, parts, photo

urlpatterns = [
    path("", browse.browse, name="browse"),
    path("api/browse/", api.browse, name="api-browse"),
    path("api/tags/", api.tags, name="api-tags"),
    path("api/complete/", api.complete, name="api-complete"),
    path("api/photo/<int:ref>/", api.photo, name="api-photo"),
    path("photo/<int:ref>/", photo.photo, name="photo"),
    path("tags/", parts.tags, name="tags"),
    path("owners/", parts.owners, name="owners"),
    path("choices/<int:position>/", parts.choices, name="choices"),
    path("complete/", parts.complete, name="complete"),
    path("healthz", api.health, name="health"),
    path("", include("collection.pictures.urls")),
    path("", include("collection.exporting.urls")),
    path("", include("directory.urls")),
    # Before the admin, whose login it throttles too.
    path("", include("browser.safety.urls")),
    path("study/", include("studies.urls")),
    path("admin/", admin.site.urls),
]

handler400, handler403, handler404 = errors.bad_request, errors.forbidden, errors.not_found
handler500 = errors.server_error
