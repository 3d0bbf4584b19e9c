"""A stand-in for Flickr's API on loopback, with its known habits: the cap, repeats, and failures as HTTP 200."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY, CAP = "made-up-key", 4000


def photo(number, **changes):
    return {
        "id": str(1000 + number),
        "owner": "12@N00",
        "ownername": "Ana",
        "secret": "ab12",
        "server": "7",
        "title": f"Photo {number}",
        "tags": f"pisa tag{number % 7}",
        "license": "4",
        "datetaken": "2010-08-14 18:23:36",
        "datetakenunknown": "0",
        "dateupload": str(1_300_000_000 + 3600 * number),
        "media": "photo",
        **changes,
    }


def failure(code, message):
    return 200, json.dumps({"stat": "fail", "code": code, "message": message})


class Flickr(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.photos, self.calls = [], []
        self.troubles = {}  # by the call's number: a status and a body
        self.depth = None  # of pools and photostreams

    def answer(self, asked):
        self.calls.append(asked)
        if trouble := self.troubles.get(len(self.calls)):
            return trouble
        if asked["api_key"] != KEY:
            return failure(100, "Invalid API Key (Key has invalid format)")
        if asked["method"].startswith("flickr.urls.lookup"):
            kind = asked["method"].removeprefix("flickr.urls.lookup").lower()
            found = asked["url"].endswith(("/groups/towers/", "/photos/ana/"))
            return (200, json.dumps({"stat": "ok", kind: {"id": "12@N00"}})) if found else failure(1, "Not found")
        photos, depth = self.photos, self.depth
        if asked["method"] == "flickr.photos.search":
            first, last, depth = int(asked["min_upload_date"]), int(asked["max_upload_date"]), CAP
            photos = [each for each in photos if first <= int(each["dateupload"]) <= last]
            photos = [each for each in photos if each["license"] in asked.get("license", each["license"]).split(",")]
        elif "12@N00" not in (asked.get("group_id"), asked.get("user_id")):
            return failure(1, "Not found")
        size, page = min(500, int(asked["per_page"])), int(asked["page"])
        start = (page - 1) * size if not depth or page * size <= depth else 0
        listed = photos[max(0, start - 1) : start + size]  # with one of the page before
        pages = {"page": page, "pages": -(-len(photos) // size), "total": str(len(photos)), "photo": listed}
        return 200, json.dumps({"stat": "ok", "photos": pages})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body = self.server.answer(dict(parse_qsl(urlsplit(self.path).query)))
        self.send_response(status)
        self.send_header("Retry-After", "30" if status == 429 else "")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass
