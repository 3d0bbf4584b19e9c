"""The whole directory as JSON, GraphML and SKOS. Each is written piece by piece, as it may hold 400,000 nodes."""

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

import orjson

from collection.index.view import Index
from directory.finished import Directory
from directory.tree import NONE, ROOT

NODES_A_PIECE = 2000
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

GRAPHML_START = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="tag" for="node" attr.name="tag" attr.type="string"/>
<key id="photos" for="node" attr.name="photos" attr.type="int"/>
<key id="link" for="edge" attr.name="link" attr.type="string"/>
<graph edgedefault="directed">
"""
SKOS_START = """<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="http://www.w3.org/2004/02/skos/core#">
"""


class Node(NamedTuple):
    id: int
    parent: int | None
    label: str
    tag: str | None
    related: list[int]


def _pieces(directory: Directory, index: Index) -> Iterator[list[Node]]:
    tree, related = directory.tree, directory.related
    for first in range(0, len(tree), NODES_A_PIECE):
        span = slice(first, first + NODES_A_PIECE)
        starts = related.starts[first : span.stop + 1]
        links, edges = related.items[starts[0] : starts[-1]].tolist(), (starts - starts[0]).tolist()
        piece = []
        for place, (parent, tag) in enumerate(zip(tree.parents[span].tolist(), tree.tags[span].tolist(), strict=True)):
            label = directory.label(first + place, index)
            own = links[edges[place] : edges[place + 1]]
            piece.append(
                Node(first + place, None if parent == NONE else parent, label, None if tag == NONE else label, own)
            )
        yield piece


def _xml(text: str) -> str:
    return escape(NOT_XML.sub("\ufffd", text))


def as_json(directory: Directory, index: Index, home: str) -> Iterator[bytes]:
    for piece in _pieces(directory, index):
        yield (b"," if piece[0].id else b'{"nodes":[') + orjson.dumps([node._asdict() for node in piece])[1:-1]
    yield b"]}"


def as_graphml(directory: Directory, index: Index, home: str) -> Iterator[bytes]:
    """Edges lead from a category to those that its page links to: `link` is "subcategory" or "related"."""
    yield GRAPHML_START.encode()
    for piece in _pieces(directory, index):
        lines = []
        for node in piece:
            data = f'<data key="label">{_xml(node.label)}</data>'
            if node.tag is not None:
                photos = index.tag_counts[directory.tree.tags[node.id]]
                data += f'<data key="tag">{_xml(node.tag)}</data><data key="photos">{photos}</data>'
            lines.append(f'<node id="{node.id}">{data}</node>\n')
            edges = [] if node.parent is None else [(node.parent, node.id, "subcategory")]
            for source, target, link in edges + [(node.id, other, "related") for other in node.related]:
                lines.append(f'<edge source="{source}" target="{target}"><data key="link">{link}</data></edge>\n')
        yield "".join(lines).encode()
    yield b"</graph>\n</graphml>\n"


def as_skos(directory: Directory, index: Index, home: str) -> Iterator[bytes]:
    """Write RDF/XML. The scheme's name is `home`, the directory's address, and each concept's is its page's."""
    tree = directory.tree

    def page(node: int, tag: int) -> str:
        place = {"group": directory.address(node)} if tag == NONE else {"tag": index.tag_keys[tag]}
        return _xml(f"{home}{'&' if '?' in home else '?'}{urlencode(place)}")

    names = [page(node, tag) for node, tag in enumerate(tree.tags.tolist())]
    scheme = _xml(home)
    # A root that is a tag, as the paper's is, is the one top concept; a plain root is the scheme itself.
    first = ROOT + 1 if tree.tags[ROOT] == NONE else ROOT
    tops = tree.children[ROOT].tolist() if first else [ROOT]
    listed = "".join(f'<skos:hasTopConcept rdf:resource="{names[top]}"/>' for top in tops)
    yield f'{SKOS_START}<skos:ConceptScheme rdf:about="{scheme}">{listed}</skos:ConceptScheme>\n'.encode()
    for piece in _pieces(directory, index):
        lines = []
        for node in (node for node in piece if node.id >= first):
            links = [("inScheme", scheme), *(("related", names[other]) for other in node.related)]
            links += [("narrower", names[child]) for child in tree.children[node.id].tolist()]
            is_top = node.parent is None or node.parent < first
            links.append(("topConceptOf", scheme) if is_top else ("broader", names[tree.parents[node.id]]))
            said = "".join(f'<skos:{relation} rdf:resource="{name}"/>' for relation, name in links)
            label = f"<skos:prefLabel>{_xml(node.label)}</skos:prefLabel>"
            lines.append(f'<skos:Concept rdf:about="{names[node.id]}">{label}{said}</skos:Concept>\n')
        yield "".join(lines).encode()
    yield b"</rdf:RDF>\n"


class Format(NamedTuple):
    title: str
    suffix: str
    content_type: str
    write: Callable[[Directory, Index, str], Iterator[bytes]]


FORMATS = {
    "json": Format("JSON", ".json", "application/json", as_json),
    "graphml": Format("GraphML", ".graphml", "application/graphml+xml", as_graphml),
    "skos": Format("SKOS", ".rdf", "application/rdf+xml", as_skos),
}
