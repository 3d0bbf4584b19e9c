"""The step that keeps the directories up to date."""

from dataclasses import replace
from functools import cache, partial

from collection.refresh import Draft
from directory.building.methods import build_directory, network_of
from directory.finished import Directory
from directory.options import DirectoryOptions
from directory.published import inputs_of, part_name, site_options
from facets.meaning.model import PART, Meanings
from facets.options import Method


def build_directories(draft: Draft) -> None:
    """Build one for each method, as an address may ask for either."""
    network = cache(partial(network_of, draft.index))

    def make(options: DirectoryOptions) -> Directory:
        return build_directory(draft.index, network(), draft.part(PART, Meanings), draft.rules, options)

    for method in Method:
        options = replace(site_options(draft.rules), method=method)
        draft.build(part_name(method), inputs_of(options, draft.rules, draft.parts), partial(make, options))
