from django.urls import path

from collection.pictures import views

urlpatterns = [
    path("thumbnails/<int:ref>", views.picture, {"box": views.THUMBNAIL}, name="thumbnail"),
    path("pictures/<int:ref>", views.picture, {"box": views.FULL}, name="picture"),
]
