from django.contrib import admin

from facets.lab.admin import FacetLabAdmin
from facets.models import FacetLab

admin.site.register(FacetLab, FacetLabAdmin)
