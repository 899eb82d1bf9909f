from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from graphwords.pages.report.layout import arrange, bends

GRAPHS = {
    "one node": nx.empty_graph(1),
    "no edges": nx.empty_graph(12),
    "star": nx.star_graph(30),
    "clique": nx.complete_graph(11),
    **{f"random {seed}": nx.gnm_random_graph(70, 60, seed) for seed in range(3)},
}


def test_an_edge_bends_only_to_keep_clear_of_a_box_or_another_edge():
    centres, sizes = np.array([[0.0, 0], [120, 0], [240, 0]]), np.full((3, 2), (60, 26))
    (first, second, across) = bends(centres, sizes, np.array([[0, 1], [1, 2], [0, 2]])).tolist()
    assert (first, second) == ([60, 0], [180, 0])
    assert abs(across[1]) / 2 > 26 / 2  # a curve's middle is half way to its control point


@pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)
def test_boxes_never_overlap_and_keep_their_places(graph):
    sizes = np.random.default_rng(len(graph)).uniform((30, 24), (280, 38), (len(graph), 2))
    edges = [(one, other, 1.0) for one, other in graph.edges]
    centres = arrange(sizes, edges)
    assert (centres - sizes / 2).min(axis=0) == pytest.approx([0, 0])
    for one, other in combinations(graph, 2):
        assert (abs(centres[one] - centres[other]) > (sizes[one] + sizes[other]) / 2).any()
    assert np.array_equal(centres, arrange(sizes, edges[::-1]))
