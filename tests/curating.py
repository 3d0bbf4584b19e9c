"""A small noisy collection, and a curator who works on it through the admin."""

from datetime import datetime

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client
from django.urls import reverse

from collection.records import Record, photo_ref

PLACES = [("italy", "pisa"), ("italy", "rome"), ("france", "paris"), ("spain", "madrid")]
BUILDINGS = ["church", "castle", "bridge"]


def noisy_records(count=120):
    """Twelve people's photos, with a plural, a translation, an award and one person's own label among their tags."""
    records = []
    for number in range(count):
        country, city = PLACES[number % 4]
        building = "churches" if number % 15 == 0 else BUILDINGS[number % 3]
        tags = [city, "italia" if number % 20 == 1 else country, building, str(2008 + number // 12 % 3)]
        tags += ["flickraward"] * (number % 7 == 0) + ["zzmyroll"] * (number % 12 == 5)
        taken = datetime(2008 + number // 12 % 3, 5, 1 + number % 28)
        records.append(Record(str(number), tags, f"View {number}", f"owner{number % 12}", taken))
    return records


def ref(photo_id, source="test"):
    return photo_ref(source, str(photo_id))


class Curator(Client):
    def page(self, view, *arguments, **query):
        response = self.get(reverse(f"admin:{view}", args=arguments), query)
        assert response.status_code == 200
        return response

    def act(self, view, *arguments, search=None, **fields):
        """Post a form, and return what the next page says about it."""
        response = self.post(reverse(f"admin:{view}", args=arguments), fields, query_params=search, follow=True)
        assert response.status_code == 200
        return " ".join(map(str, response.context["messages"]))


def signed_in(name, *groups):
    user = User.objects.create_user(name, is_staff=True)
    user.groups.set(Group.objects.filter(name__in=groups))
    client = Curator()
    client.force_login(user)
    return client


@pytest.fixture
def curator(data_folder):
    """Has the rights of the ready group, and no others."""
    return signed_in("ana", "Curators")


@pytest.fixture
def noisy(publish):
    publish(noisy_records())
