"""Both sign-in pages, throttled. Include these before the admin's own addresses."""

from django.contrib import admin
from django.contrib.auth import views
from django.urls import path

from browser.safety.throttle import throttled

urlpatterns = [
    path("login/", throttled(views.LoginView.as_view(template_name="safety/login.html")), name="login"),
    path("logout/", views.LogoutView.as_view(), name="logout"),
    path("admin/login/", throttled(admin.site.login)),
]
