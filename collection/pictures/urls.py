from django.urls import path

from collection.pictures import views

urlpatterns = [
    path("thumbnails/<int:ref>", views.picture, {"box": (720, 440)}, name="thumbnail"),
    path("pictures/<int:ref>", views.picture, {"box": (2560, 2560)}, name="picture"),
]
