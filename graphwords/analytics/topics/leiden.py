"""Leiden communities (Traag, Waltman and van Eck, 2019) of a small weighted graph.

networkx has no Leiden of its own, and GDS's depends on internal node ids and is not on every server.
"""

import random
from collections import defaultdict, deque
from collections.abc import Iterable

Graph = list[dict[int, float]]
"""Each node's neighbours and the weights to them. A loop holds twice the weight inside a merged node."""

_STARTS = 4
_LEAST_GAIN = 1e-12  # so that rounding cannot move a node back and forth


def communities(size: int, edges: Iterable[tuple[int, int, float]], resolution: float) -> list[int]:
    """Each node's community, in the partition of highest modularity from several seeded starts. All are connected."""
    graph: Graph = [{} for _ in range(size)]
    for source, target, weight in edges:
        graph[source][target] = graph[target][source] = weight
    total = sum(_strengths(graph))
    if not total:
        return list(range(size))
    penalty, found = resolution / total, []
    for seed in range(_STARTS):
        order = random.Random(seed)
        found.append(_leiden(graph, _leiden(graph, list(range(size)), penalty, order), penalty, order))
    return max(found, key=lambda community: _quality(graph, community, penalty))


def _leiden(graph: Graph, start: list[int], penalty: float, order: random.Random) -> list[int]:
    community, place = list(start), list(range(len(graph)))
    while True:
        nodes = sorted(range(len(graph)), key=lambda _: order.random())
        _move(graph, community, penalty, nodes)
        part = _numbered(_refine(graph, community, penalty, nodes))
        if max(part) + 1 == len(graph):
            return place
        community_of_part = dict(zip(part, community, strict=True))
        graph, place = _merged(graph, part), [part[node] for node in place]
        community = _numbered([community_of_part[node] for node in range(len(graph))])


def _move(graph: Graph, community: list[int], penalty: float, nodes: list[int]) -> None:
    """Move nodes to a neighbour's community while that raises modularity."""
    strengths, totals = _strengths(graph), [0.0] * len(graph)
    for node, own in enumerate(community):
        totals[own] += strengths[node]
    queue, waiting = deque(nodes), set(nodes)
    while queue:
        waiting.remove(node := queue.popleft())
        old = community[node]
        totals[old] -= strengths[node]
        ties = _ties(node, graph[node].items(), community)
        new = community[node] = _best(old, ties, totals, penalty * strengths[node])
        totals[new] += strengths[node]
        if new != old:
            affected = [other for other in graph[node] if community[other] != new and other not in waiting]
            queue.extend(affected)
            waiting.update(affected)


def _refine(graph: Graph, community: list[int], penalty: float, nodes: list[int]) -> list[int]:
    """Split each community into connected parts, which can then move as wholes."""
    part, totals, alone = list(range(len(graph))), _strengths(graph), set(nodes)
    for node in nodes:
        if node in alone:
            inside = [edge for edge in graph[node].items() if community[edge[0]] == community[node]]
            strength, totals[node] = totals[node], 0.0
            new = part[node] = _best(node, _ties(node, inside, part), totals, penalty * strength)
            totals[new] += strength
            alone.discard(new)
    return part


def _ties(node: int, edges: Iterable[tuple[int, float]], group: list[int]) -> dict[int, float]:
    ties: dict[int, float] = defaultdict(float)
    for other, weight in edges:
        if other != node:
            ties[group[other]] += weight
    return ties


def _best(current: int, ties: dict[int, float], totals: list[float], penalty: float) -> int:
    best, gain = current, ties.get(current, 0.0) - penalty * totals[current]
    for group, weight in ties.items():
        if weight - penalty * totals[group] > gain + _LEAST_GAIN:
            best, gain = group, weight - penalty * totals[group]
    return best


def _merged(graph: Graph, part: list[int]) -> Graph:
    merged: Graph = [defaultdict(float) for _ in range(max(part) + 1)]
    for node, edges in enumerate(graph):
        for other, weight in edges.items():
            merged[part[node]][part[other]] += weight
    return merged


def _quality(graph: Graph, community: list[int], penalty: float) -> float:
    merged = _merged(graph, community)
    return sum(edges.get(node, 0.0) - penalty * sum(edges.values()) ** 2 for node, edges in enumerate(merged))


def _strengths(graph: Graph) -> list[float]:
    return [sum(edges.values()) for edges in graph]


def _numbered(groups: list[int]) -> list[int]:
    numbers: dict[int, int] = {}
    return [numbers.setdefault(group, len(numbers)) for group in groups]
