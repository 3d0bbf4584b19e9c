"""The RDF in an XMP packet, a sidecar or an SVG."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
DC = "{http://purl.org/dc/elements/1.1/}"
_CC = ("{http://web.resource.org/cc/}", "{http://creativecommons.org/ns#}")
_HIERARCHIES = {
    "{http://ns.adobe.com/lightroom/1.0/}hierarchicalSubject": "|",
    "{http://www.digikam.org/ns/1.0/}TagsList": "/",
    "{http://ns.microsoft.com/photo/1.0/}LastKeywordXMP": "/",
}
_DATES = ("{http://ns.adobe.com/photoshop/1.0/}DateCreated", "{http://ns.adobe.com/exif/1.0/}DateTimeOriginal")
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass
class Description:
    """What one block of metadata says about a picture."""

    keywords: list[str] | None = None  # None if it has no such field; an empty field removes others' keywords
    title: str = ""
    creators: list[str] = field(default_factory=list)
    taken: str = ""
    license: str = ""


def describe(root: Element) -> Description:
    """Read the picture's own properties, not those of a layer, an agent or a placed file."""
    values: dict[str, list[str]] = {}
    of_work = False
    for rdf in root.iter(f"{RDF}RDF"):
        for subject in rdf:
            is_work = subject.tag.endswith("}Work")
            if is_work or subject.tag == f"{RDF}Description":
                of_work |= is_work
                for name, text in subject.attrib.items():
                    values.setdefault(name, [text])
                for element in subject:
                    values[element.tag] = values.get(element.tag) or _values(element)

    def first(*names: str) -> str:
        return next((values[name][0] for name in names if values.get(name)), "")

    return Description(
        keywords=_keywords(values),
        title=first(f"{DC}title"),
        creators=values.get(f"{DC}creator", []),
        taken=first(*_DATES) or (first(f"{DC}date") if of_work else ""),
        license=first(*(f"{space}license" for space in _CC)) or ("" if of_work else first(f"{DC}rights")),
    )


def _values(element: Element) -> list[str]:
    items = element.findall(f"*/{RDF}li") or element.findall(f"*/{DC}title") or [element]
    items.sort(key=lambda item: item.get(_LANGUAGE) != "x-default")
    texts = ((item.text or "").strip() or item.get(f"{RDF}resource", "") for item in items)
    return [text for text in texts if text]


def _keywords(values: dict[str, list[str]]) -> list[str] | None:
    if f"{DC}subject" not in values and not values.keys() & _HIERARCHIES:
        return None
    flat = values.get(f"{DC}subject", [])
    keywords = list(flat)
    # Programs write one hierarchy in several fields. Lightroom's comes first, as its separator is in no keyword.
    name = next((name for name in _HIERARCHIES if values.get(name)), "")
    for path in values.get(name, ()):
        if path not in flat or _HIERARCHIES[name] == "|":
            parts = path.split(_HIERARCHIES[name])
            keywords += parts if parts[0] != "darktable" else ()  # its notes to itself
    return keywords
