import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from collection.index.build import index_from_records
from collection.sample import generate_records
from directory.building.distances import UNREACHED, closeness, shortest_paths
from directory.building.methods import network_of
from directory.building.network import MOST_LINKED_TAGS, largest_component
from tests.directory.helpers import PHOTOS, index_of, reference_network


@given(PHOTOS)
def test_tags_are_linked_by_the_photos_they_share(photos):
    index = index_of(photos)
    network, graph = network_of(index), reference_network(index)
    links = zip(
        network.links.row_of_items().tolist(), network.links.items.tolist(), network.shared.tolist(), strict=True
    )
    assert set(links) == set(graph.to_directed().edges(data="shared"))
    assert network.counts.tolist() == index.tag_counts.tolist()
    components = list(nx.connected_components(graph)) or [set()]
    assert set(largest_component(network)) in [each for each in components if len(each) == max(map(len, components))]


@given(PHOTOS)
def test_closeness_is_that_of_networkx(photos):
    index = index_of(photos)
    assert dict(enumerate(closeness(network_of(index)))) == pytest.approx(
        nx.closeness_centrality(reference_network(index))
    )


def test_shortest_paths_are_those_of_networkx_over_several_batches():
    index = index_of([[f"t{tag}" for tag in pair] for pair in nx.gnm_random_graph(200, 220, seed=1).edges])
    lengths = dict(nx.all_pairs_shortest_path_length(reference_network(index)))
    origins, destinations = np.random.default_rng(0).integers(index.tag_count, size=(2, 3000), dtype=np.int32)
    expected = [lengths[origin].get(end, UNREACHED) for origin, end in zip(origins, destinations, strict=True)]
    assert UNREACHED in expected
    assert shortest_paths(network_of(index), origins, destinations).tolist() == expected


def test_sampled_closeness_is_near_the_exact():
    network = network_of(index_from_records(generate_records(1500)))
    assert len(network.tags) > 4 * 256
    assert closeness(network, pivots=256) == pytest.approx(closeness(network), rel=0.1, abs=0.01)


def test_a_photo_with_thousands_of_tags_links_only_its_most_used():
    index = index_of([[f"t{tag}" for tag in range(20_000)], ["t19999"]])
    network = network_of(index)
    assert len(network.tags) == 20_000
    assert np.count_nonzero(network.degrees) == MOST_LINKED_TAGS
    assert network.degrees[index.find_tag("t19999")] == MOST_LINKED_TAGS - 1
