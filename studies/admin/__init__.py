"""The researchers' pages in the admin."""

from django.contrib import admin

from studies.admin.design import StudyAdmin
from studies.models import Study

admin.site.register(Study, StudyAdmin)
