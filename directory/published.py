"""Which directory a request gets."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

from django.conf import settings

from collection import derived
from collection.edition import Edition
from collection.index import store
from collection.locks import on_this_host
from collection.rulebook import RuleBook
from directory.building.placements import PLACING
from directory.finished import Directory
from directory.options import DirectoryOptions
from facets.meaning.model import PART, Meanings
from facets.options import Method

LANE = "directory"


def part_name(method: Method) -> str:
    return f"{method}-directory"


def default_options() -> DirectoryOptions:
    """Return the options that hold until a curator saves others."""
    limits = {"branching": settings.FACETRY_BRANCHING, "related": settings.FACETRY_RELATED}
    return DirectoryOptions().overridden({name: str(limit) for name, limit in limits.items()})


def site_options(rules: RuleBook) -> DirectoryOptions:
    return default_options().overridden(rules.settings("directory"))


def inputs_of(options: DirectoryOptions, rules: RuleBook, parts: Mapping[str, str]) -> object:
    """Return all that a directory depends on, apart from its index."""
    if options.method is Method.PAPER:
        return options
    return options.branching, options.related, rules.of(*PLACING), parts[PART]


def directory_of(edition: Edition, options: DirectoryOptions) -> Directory:
    """Return the directory with these options, without what is hidden. The edition is the directory lane's."""
    return edition.remembered(options, lambda: _find(edition, options))


def _find(edition: Edition, options: DirectoryOptions) -> Directory:
    if options == replace(site_options(edition.rules), method=options.method):
        return edition.part(part_name(options.method), Directory).as_seen_in(edition.index)
    return _made_to_order(edition, options)


def _made_to_order(edition: Edition, options: DirectoryOptions) -> Directory:
    """A study's own settings are not the lane's, so the first request builds that directory for all workers."""
    # Not at the top: few workers ever build.
    from directory.building.methods import build_directory, network_of

    index, kind = edition.index, "-".join(("directory", *options.settings().values()))
    inputs = repr((index.name, inputs_of(options, edition.rules, edition.parts)))
    name = f"{kind}.{hashlib.blake2b(inputs.encode(), digest_size=12).hexdigest()}.part"
    with on_this_host(kind):
        if not store.is_whole(derived.path_of(name)):
            built = build_directory(index, network_of(index), edition.part(PART, Meanings), edition.rules, options)
            derived.write_part(kind, name, built)
        directory: Directory = store.load(derived.path_of(name)).value
    return directory
