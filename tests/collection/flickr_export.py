"""A made-up Flickr account export, laid out as users' samples are."""

import json
import zipfile

from tests.collection.inputs import picture_bytes


def write_export(folder):
    """Write both zip files, and return that of the metadata."""
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(metadata := folder / "7215_0fa3_part1.zip", "w") as archive:
        archive.writestr("account_profile.json", json.dumps({"screen_name": "Ana", "nsid": "12@N00"}))
        archive.writestr("photo_44444444.json", '{"id": ')
        for photo_id, privacy in (("11111111", "public"), ("22222222", "private"), ("33333333", "public")):
            tags = [("Leaning Tower", "12@N00"), ("pisa", "ben")]
            photo = {
                "id": photo_id,
                "name": "Tower",
                "date_taken": "2010-08-14 18:23:36",
                "photopage": f"https://www.flickr.com/photos/ana/{photo_id}/",
                "original": f"https://example.org/{photo_id}_o.jpg",
                "license": "Attribution License",
                "privacy": privacy,
                "tags": [{"tag": tag, "user": f"https://www.flickr.com/photos/{user}/"} for tag, user in tags],
            }
            archive.writestr(f"photo_{photo_id}.json", json.dumps(photo))
    with zipfile.ZipFile(folder / "data-download-1.zip", "w") as archive:
        archive.writestr("like_33333333_11111111_o.jpg", picture_bytes())
        archive.writestr("22222222_ab12_o.jpg", picture_bytes())
    return metadata
