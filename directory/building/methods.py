"""Build a directory by either method."""

from collection.index.view import Index
from collection.rulebook import RuleBook
from directory.building.default import default_tree
from directory.building.network import Network, tag_network
from directory.building.paper import bounded_tree
from directory.building.related import siblings
from directory.finished import Directory, finish_directory
from directory.options import DirectoryOptions
from facets.meaning.model import Meanings
from facets.options import Method


def network_of(index: Index) -> Network:
    return tag_network(index.visible_photo_tags(), index.tag_count)


def build_directory(
    index: Index, network: Network, meanings: Meanings, rules: RuleBook, options: DirectoryOptions
) -> Directory:
    """The paper's method uses neither the meanings nor the rules."""
    if options.method is Method.PAPER:
        tree = bounded_tree(network, options.branching, options.variant)
        return finish_directory(tree, siblings(tree, options.related), index)
    return finish_directory(*default_tree(index, network, meanings, rules, options), index)
