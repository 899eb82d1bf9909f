"""The method written out plainly on networkx, as the answer that both engines must give."""

import math
import random
from collections import Counter

import networkx as nx

GRAPH_OPTIONS = [
    {},
    {"window": 2, "directed": True},
    {"window": 5, "edge_weight": "count"},
    {"directed": True, "edge_weight": "count", "boundary": "sentence"},
]


def random_texts(seed, count=14):
    """Texts of space-separated words, among them empty, one-word and disconnected ones."""
    rng = random.Random(seed)
    words = [f"w{number}" for number in range(30)]
    weights = [1 / (rank + 1) for rank in range(30)]
    texts = [" ".join(rng.choices([*words, "\x1e"], [*weights, 0.2], k=rng.randint(2, 25))) for _ in range(count - 4)]
    return [*texts, "", f"lone{seed}", "w1 w1 w1", "w1 w2 \x1e x y z \x1e q"]


def graph_of(texts, window=3, directed=False, edge_weight=None, boundary=None):
    """The union of some texts' graphs."""
    graph = nx.DiGraph() if directed else nx.Graph()
    for text in texts:
        nodes, edges = Counter(), Counter()
        for column in text.split("\x1e"):
            words = column.split()
            nodes.update(words)
            pairs = ((word, other) for at, word in enumerate(words) for other in words[at + 1 : at + window])
            edges.update(pair if directed else tuple(sorted(pair)) for pair in pairs if pair[0] != pair[1])
        graph.add_nodes_from(nodes)
        graph.add_edges_from(edges)
        for view, counts in ((graph.nodes, nodes), (graph.edges, edges)):
            for key, count in counts.items():
                view[key]["count"] = view[key].get("count", 0) + count
                view[key]["documents"] = view[key].get("documents", 0) + 1
    if edge_weight:
        nx.set_edge_attributes(graph, nx.get_edge_attributes(graph, "count"), "weight")
    return graph


def centrality(graph, name):
    if name == "closeness":
        return nx.closeness_centrality(graph)
    if name in ("pagerank", "rw"):
        scale = len(graph) if name == "rw" else 1
        return {node: scale * score for node, score in nx.pagerank(graph, tol=1e-15, max_iter=2000).items()}
    degrees = getattr(graph, name)(weight="weight")
    return {node: degree / (len(graph) - 1) if len(graph) > 1 else 1 for node, degree in degrees}


def weights(train, labels, texts, scheme, options, name="degree", in_collection="degree", top=max):
    """Each text's unnormalised weights, as a dictionary."""

    def positive(scores):
        least = min((score for score in scores.values() if score > 0), default=1)
        return {node: score or least for node, score in scores.items()}

    collection = graph_of(train, **options)
    central = positive(centrality(collection, in_collection))
    of_labels = [
        centrality(
            graph_of([text for text, own in zip(train, labels, strict=True) if label in own], **options), "degree"
        )
        for label in {label for own in labels for label in own}
    ]

    def factor(term):
        if "idf" in scheme:
            return max(math.log10(len(train) / collection.nodes[term]["documents"]), 0.001)
        if "icw" not in scheme:
            return 1
        lw = 1
        if "lw" in scheme and len(of_labels) > 1:
            *others, highest = sorted(scores.get(term, 0) for scores in of_labels)
            least = min(score for scores in of_labels for score in scores.values() if score > 0)
            lw = max(highest / max(sum(others) / len(others), least), 1)
        return max(math.log10(top(central.values()) / central[term] * lw), 0.001)

    rows = []
    for text in texts:
        graph = graph_of([text], **options)
        own = nx.get_node_attributes(graph, "count")
        if not scheme.startswith("tf"):
            own = positive(centrality(graph, "rw" if scheme == "rw-idf" else name))
        rows.append({term: score * factor(term) for term, score in own.items() if term in collection})
    return rows


def rows_of(matrix, terms):
    return [{terms[column]: value for column, value in zip(row.indices, row.data, strict=True)} for row in matrix]
