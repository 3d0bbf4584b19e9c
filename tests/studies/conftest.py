import pytest
from django.contrib.auth.models import Group
from django.test import Client
from PIL import Image

from collection.edition import current_edition
from tests.studies.designs import records
from tests.studies.people import Person


@pytest.fixture
def photos(publish, tmp_path):
    for number, record in enumerate(records()):
        Image.new("RGB", (80, 60), (number * 2, 120, 255 - number * 2)).save(tmp_path / record.image)
    publish(records(), folder=tmp_path)
    return current_edition().index


@pytest.fixture
def person(photos):
    """`person(study)` has agreed to take part in it."""
    return lambda study, link="": Person(study).agree(link)


@pytest.fixture
def researcher(data_folder, django_user_model):
    user = django_user_model.objects.create_user("researcher", password="x", is_staff=True)
    user.groups.add(Group.objects.get(name="Researchers"))
    client = Client()
    client.force_login(user)
    client.user = user
    return client
