"""The tasks' pictures: those that must load before a study opens, and how one is shown without naming it."""

import io
from dataclasses import dataclass
from typing import IO

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from PIL import Image

from collection.edition import current_edition
from collection.errors import Refused
from collection.pictures import thumbnail_address
from collection.pictures.views import serve_picture
from collection.records import is_address
from studies.design.targets import photo_to_find, sample_of
from studies.models import Cue, Study, Task

CHECKED_A_TASK = 30
# Not a thumbnail's size, so that not even the bytes match a picture on the page.
CUE_BOX = (640, 640)
LARGEST_COPY = 2048  # pixels a side


@dataclass(frozen=True)
class Checked:
    number: int
    task: Task
    addresses: list[str]

    @property
    def needs_copy(self) -> bool:
        return self.task.kind == Task.Kind.FIND and any(map(is_address, self.addresses))


def pictures_to_check(study: Study) -> list[Checked]:
    index = current_edition().index
    return [
        Checked(number, task, list(filter(None, map(thumbnail_address, sample_of(task, index, CHECKED_A_TASK)))))
        for number, task in enumerate(study.tasks.all(), 1)
    ]


def keep_copy(task: Task, upload: IO[bytes]) -> None:
    if task.photo is None:
        raise Refused("Only a “find” task shows a picture.")
    jpeg = io.BytesIO()
    try:
        with Image.open(upload, formats=["JPEG"]) as picture:
            if max(picture.size) > LARGEST_COPY:
                raise Refused(f"The copy is too large: the limit is {LARGEST_COPY} pixels a side.")
            picture.thumbnail(CUE_BOX)
            picture.convert("RGB").save(jpeg, "JPEG", quality=88, comment=b"")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise Refused("The copy is not a JPEG picture.") from error
    Cue.objects.update_or_create(task=task, defaults={"photo": task.photo, "jpeg": jpeg.getvalue()})


def cue_response(request: HttpRequest, task: Task) -> HttpResponse:
    if (photo := photo_to_find(task, current_edition().index)) is None:
        raise Http404
    if not is_address(photo.image):
        response = serve_picture(request, photo, CUE_BOX)
        del response["ETag"]  # an SVG's is the same as its thumbnail's
    elif cue := Cue.objects.filter(task=task, photo=photo.ref).first():
        response = HttpResponse(bytes(cue.jpeg), "image/jpeg")
    else:
        response = HttpResponseRedirect(thumbnail_address(photo))
    # The task bar shows it on every page, and its address belongs to this one trial.
    response["Cache-Control"] = "private, max-age=600"
    return response
