import base64
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from collection.curation import add_rules
from collection.edition import current_edition
from collection.importing import import_source
from collection.pictures import cache, picture_address, thumbnail_address
from collection.records import photo_ref
from collection.rulebook import Entry
from tests.collection.flickr_export import write_export
from tests.collection.inputs import build_index, exif, jsonl, picture, picture_bytes, put, raw_bytes, stored
from tests.uploading import add_pictures

SCRIPTED = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="40" height="20"
  xmlns:e="urn:editor" e:folder="secret" onload="document.title = 'ran'"><!-- secret --><metadata>secret</metadata>
  <script>document.title = 'ran'</script><a xlink:href="javascript:ran()"><set attributeName="href" to="ran"/>
  <rect id="r" width="40" height="20" fill="red"/></a><use xlink:href="#r"/><image href="/ran.png"/>
  <foreignObject><script xmlns="http://www.w3.org/1999/xhtml">ran()</script></foreignObject>
  <style>@import "/ran.css"; rect {{ stroke: url(/ran.svg) }}</style><image href="data:image/jpeg;base64,{}"/></svg>"""


@pytest.fixture
def folder(tmp_path, data_folder):
    return tmp_path / "photos"


@pytest.fixture
def show(folder, settings):
    """`show(id)` imports the folder and returns that photo's address."""

    def show(photo_id, view="thumbnail", source=folder):
        import_source(source)
        build_index(settings)
        return reverse(view, args=[photo_ref("photos", photo_id)])

    return show


def opened(response):
    assert (response.status_code, response["Content-Type"]) == (200, "image/jpeg")
    return Image.open(io.BytesIO(response.content))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(("view", "size"), [("thumbnail", (220, 440)), ("picture", (500, 1000))])
def test_pictures_are_upright_fitted_and_without_metadata(client, folder, show, kind, view, size):
    block = exif(orientation=6, artist="secret")
    block.get_ifd(0x8825)[1] = "secret"
    image = Image.new("RGB", (1000, 500), "red")
    image.paste("blue", (500, 0, 1000, 500))
    image.save(put(folder / f"a.{kind}", b""), kind, exif=block, comment=b"secret", xmp=b"<secret/>")
    response = client.get(show(f"a.{kind}", view))
    served = opened(response)
    assert (served.size, dict(served.getexif())) == (size, {})
    assert served.getpixel((200, 10))[0] > 200 < served.getpixel((10, size[1] - 10))[2]
    assert b"secret" not in response.content


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 2**15, 128), ("CMYK", (0, 0, 0, 255), 0)]
)
def test_unusual_pixels_look_right(client, folder, show, mode, colour, grey):
    Image.new(mode, (20, 20), colour).save(put(folder / "a.tif", b""))
    assert opened(client.get(show("a.tif"))).getpixel((5, 5)) == pytest.approx((grey,) * 3, abs=2)


def test_a_raw_file_shows_its_preview(client, folder, show):
    put(folder / "a.nef", raw_bytes(orientation=8))
    assert opened(client.get(show("a.nef"))).size == (80, 120)


def test_an_svg_keeps_its_drawing_and_nothing_else(client, folder, show):
    embedded = base64.b64encode(picture_bytes(["secret"])).decode()
    put(folder / "a.svg", SCRIPTED.format(embedded))
    response = client.get(show("a.svg"))
    drawing, _, data = response.text.partition("base64,")
    assert not [word for word in ("ran", "secret", "script") if word in drawing]
    assert all(part in drawing for part in ('fill="red"', 'href="#r"', 'viewBox="0 0 40 20"'))
    assert b"secret" not in (photo := base64.b64decode(data.partition('"')[0])) and photo.startswith(b"\xff\xd8")
    assert "sandbox" in response["Content-Security-Policy"]


def test_an_svg_opened_by_itself_draws_and_runs_nothing(chromium, live_server, folder, show):
    put(folder / "a.svg", SCRIPTED.format(""))
    with chromium.new_page() as page:
        page.goto(live_server.url + show("a.svg", "picture"))
        assert (page.title(), page.locator("rect").count()) == ("", 1)


def test_a_hidden_photos_picture_is_gone_at_once_even_from_caches(client, folder, show):
    picture(folder / "a.jpg")
    response = client.get(address := show("a.jpg"))
    assert "no-cache" in response["Cache-Control"]
    assert client.get(address, headers={"If-None-Match": response["ETag"]}).status_code == 304
    add_rules([Entry("hide_photo", source="photos", photo="a.jpg")], "curator")
    assert client.get(address, headers={"If-None-Match": response["ETag"]}).status_code == 404


def test_a_changed_file_is_drawn_again(client, folder, show):
    picture(folder / "a.jpg")
    response = client.get(address := show("a.jpg"))
    picture(folder / "a.jpg", size=(30, 10))
    assert opened(client.get(address, headers={"If-None-Match": response["ETag"]})).size == (30, 10)


def test_nothing_but_pictures_below_the_folder_is_served(client, folder, show, tmp_path):
    put(folder / "notes.txt", "private")
    put(folder / "notes.svg", "<notes>private</notes>")
    (folder / "link.jpg").symlink_to(picture(tmp_path / "outside.jpg"))
    (folder / "door").symlink_to(tmp_path)
    images = ["notes.txt", "notes.svg", "link.jpg", "door/outside.jpg", "missing.jpg", "https://example.org/a.jpg", ""]
    table = jsonl(folder / "photos.jsonl", *({"id": f"x{image}", "tags": [], "image": image} for image in images))
    assert {client.get(show(f"x{image}", source=table)).status_code for image in images} == {404}
    assert client.get(reverse("picture", args=[10**30])).status_code == 404


def test_remote_pictures_are_linked(folder, show):
    large = "https://live.staticflickr.com/7/1_ab12_b.jpg"
    show("1", source=jsonl(folder / "photos.jsonl", {"id": "1", "tags": [], "image": large}, {"id": "2", "tags": []}))
    remote, none = map(current_edition().index.photo, range(2))
    assert (picture_address(remote), thumbnail_address(remote)) == (large, large.replace("_b.", "_z."))
    assert thumbnail_address(none) == ""


def test_pictures_come_out_of_an_exports_zip_files(client, folder, show):
    write_export(folder)
    assert opened(client.get(show("11111111"))).size == (48, 32)


def test_uploads_are_served_from_a_storage_that_is_no_disk(client, data_folder, settings):
    settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}}
    add_pictures([SimpleUploadedFile("a.png", picture_bytes(kind="PNG"))])
    build_index(settings)
    assert opened(client.get(reverse("picture", args=[photo_ref(*next(iter(stored())))]))).size == (48, 32)


def test_the_cache_draws_once_and_stays_small(data_folder, monkeypatch):
    monkeypatch.setattr(cache, "SHELF_BYTES", 25)
    assert [cache.get_or_draw("aa0", draw) for draw in (lambda: b"first", lambda: b"second")] == [b"first"] * 2
    for number in range(1, 9):
        cache.get_or_draw(f"aa{number}", lambda: b"0123456789")
    assert len(list((data_folder / "picture-cache" / "aa").iterdir())) <= 4
