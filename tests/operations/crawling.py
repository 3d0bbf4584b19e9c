"""Follow the site's own links, a few of each shape."""

import re
from collections import Counter, deque
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urldefrag, urljoin, urlsplit

FETCHED = {"href", "src", "hx-get"}
ADDRESSES = {*FETCHED, "action", "formaction", "hx-post"}
CONTROLS = {"input", "button", "select", "textarea"}


class Markup(HTMLParser):
    """A page's elements, each as its name and attributes."""

    def __init__(self, html):
        super().__init__()
        self.elements = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, {name: value or "" for name, value in attrs}))

    def values(self, names):
        return [value for _, attributes in self.elements for name, value in attributes.items() if name in names]

    def forms(self):
        """Return the method, address and fields of each form, once more for each button that sends it elsewhere."""
        forms = [("GET", "", [])]
        method, _, fields = forms[0]
        for tag, attributes in self.elements:
            if tag == "form":
                method, fields = attributes.get("method", "get").upper(), []
                forms.append((method, attributes.get("action", ""), fields))
            elif "formaction" in attributes:
                forms.append((method, attributes["formaction"], fields))
            if tag in CONTROLS and "name" in attributes:
                fields.append((attributes["name"], attributes.get("value", "")))
            elif tag == "option" and fields and ("selected" in attributes or not fields[-1][1]):
                fields[-1] = (fields[-1][0], attributes.get("value", ""))
        return forms


def is_html(reply):
    return reply.headers.get("Content-Type", "").startswith("text/html")


def shape_of(address):
    parts = urlsplit(address)
    return re.sub(r"\d+", "0", parts.path), frozenset(name for name, _ in parse_qsl(parts.query))


def crawl(get, starts, of_each_shape=1, most_parameters=2):
    """Yield each address reached, with its reply."""
    queue, seen, shapes = deque(starts), set(starts), Counter()
    while queue:
        address = queue.popleft()
        reply = get(address)
        yield address, reply
        links = [reply.headers["Location"]] if "Location" in reply.headers else []
        if is_html(reply):
            page = Markup(reply.content.decode())
            links += page.values(FETCHED)
            # A form that posts cannot be followed, so ask for its address only to see that it is one of the site's.
            links += [target for target in page.values(ADDRESSES - FETCHED) if not target.startswith(starts[0])]
        for link in links:
            target = urldefrag(urljoin(address, link)).url
            shape = shape_of(target)
            is_new = target not in seen and shapes[shape] < of_each_shape and len(shape[1]) <= most_parameters
            if is_new and target.startswith("/") and not target.startswith("//"):
                seen.add(target)
                shapes[shape] += 1
                queue.append(target)
