"""Places for the boxes and lines of a small network: none hides another, and nothing is random."""

import networkx as nx
import numpy as np
from scipy.spatial import KDTree

_EDGE = np.array([92.0, 58.0])  # an edge's length across and down, since words are wider than tall
_GAP = np.array([18.0, 18.0])
_ISLAND_GAP = np.array([36.0, 26.0])
_TURNS = 12
_PUSHES = 60
_STEP = 14.0
_ASPECT = 1.35
_PULL = 0.1  # towards the middle
_ALONG = np.linspace(0.15, 0.85, 8)[:, None, None]
_BENDS = (0, 14, -14, 26, -26, 40, -40, 56, -56, 80, -80)  # how far an edge's middle may be from the straight line
_CURVE = np.linspace(0, 1, 49)[:, None]
_CLEARANCE = 7
_CROSSING = 20  # how much of an edge may be near others, as it is where two cross


def arrange(sizes: np.ndarray, edges: list[tuple[int, int, float]]) -> np.ndarray:
    """The centres of boxes, given each one's width and height, and edges with their lengths relative to 1."""
    graph = nx.Graph()
    graph.add_nodes_from(range(len(sizes)))
    graph.add_weighted_edges_from(edges)
    centres = np.zeros((len(sizes), 2))
    taken = np.empty((0, 4))
    for island in sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True):
        part = nx.relabel_nodes(graph.subgraph(island), {node: row for row, node in enumerate(island)})
        ends = np.array(sorted(map(sorted, part.edges)), int).reshape(-1, 2)
        shape = _shape(nx.floyd_warshall_numpy(part, range(len(island))), ends, sizes[island])
        middles = shape[ends].mean(axis=1)
        boxes = np.vstack([np.hstack([shape, sizes[island]]), np.hstack([middles, np.zeros_like(middles)])])
        boxes[:, :2] += _free_spot(boxes, taken)
        centres[island] = boxes[: len(island), :2]
        taken = np.vstack([taken, boxes])
    return centres - (centres - sizes / 2).min(axis=0, initial=np.inf)


def bends(centres: np.ndarray, sizes: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Each edge's control point as a quadratic curve. One bends where it would lie under a box or along another."""
    starts, stops = centres[ends[:, 0]], centres[ends[:, 1]]
    controls, lengths = (starts + stops) / 2, np.hypot(*(stops - starts).T)
    curves = _curve(starts[:, None], controls[:, None], stops[:, None])
    for edge in np.argsort(-lengths, kind="stable").tolist():
        sideways = (stops[edge] - starts[edge])[::-1] * [1, -1] / lengths[edge]
        others = KDTree(np.delete(curves, edge, axis=0).reshape(-1, 2))
        choices = controls[edge] + 2 * np.outer(_BENDS, sideways)
        points = _curve(starts[edge], choices[:, None], stops[edge])
        under = (abs(points[:, :, None] - centres) < sizes / 2 + 3).all(axis=3)
        is_open = ~under[:, :, ends[edge]].any(axis=2)
        step = lengths[edge] / len(_CURVE)
        hidden = (is_open & under.any(axis=2)).sum(axis=1) * step
        crowded = (is_open & (others.query(points)[0] < _CLEARANCE)).sum(axis=1) * step
        allowed = np.minimum(_CROSSING, is_open.sum(axis=1) * step / 2)
        best = (2 * hidden + 2 * np.maximum(crowded - allowed, 0) + np.abs(_BENDS) / 3).argmin()
        controls[edge], curves[edge] = choices[best], points[best]
    return controls


def _curve(start: np.ndarray, control: np.ndarray, stop: np.ndarray) -> np.ndarray:
    return (1 - _CURVE) ** 2 * start + 2 * _CURVE * (1 - _CURVE) * control + _CURVE**2 * stop


def _shape(distances: np.ndarray, ends: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """One island, turned so that the fewest edges pass under a box, and then so that it is compact."""
    if len(sizes) == 1:
        return np.zeros((1, 2))
    lengths = {row: dict(enumerate(reach)) for row, reach in enumerate(distances)}
    points = np.array(list(nx.kamada_kawai_layout(nx.empty_graph(len(sizes)), lengths).values()))
    points /= np.linalg.norm(points[ends[:, 0]] - points[ends[:, 1]], axis=1).mean()
    turned = np.outer(np.exp(1j * np.pi * np.arange(_TURNS) / _TURNS), points @ [1, 1j])
    shapes = [_separated(np.column_stack([turn.real, turn.imag]) * _EDGE, sizes) for turn in turned]
    return min(shapes, key=lambda shape: (_covered(shape, ends, sizes), round(np.ptp(shape, axis=0).sum())))


def _separated(centres: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    needed = (sizes[:, None] + sizes) / 2 + _GAP
    needed[np.diag_indices(len(sizes))] = 0
    # Two boxes on one spot would have no direction to part in.
    centres = centres + np.arange(len(sizes))[:, None] * 1e-3
    pushes = 0
    while (clash := ((depth := needed - abs(apart := centres[:, None] - centres)) > 0).all(axis=2)).any():
        shallower = depth == depth.min(axis=2, keepdims=True)
        push = (np.sign(apart) * (depth / 2 + 0.5) * shallower * clash[..., None]).sum(axis=1)
        centres = centres + push if pushes < _PUSHES else centres * 1.03
        pushes += 1
    return centres - centres.mean(axis=0)


def _covered(centres: np.ndarray, ends: np.ndarray, sizes: np.ndarray) -> int:
    """How often an edge passes under a box that is not one of its ends."""
    points = centres[ends[:, 0]] * _ALONG + centres[ends[:, 1]] * (1 - _ALONG)
    under = (abs(points[:, :, None] - centres) < sizes / 2 + 3).all(axis=3).any(axis=0)
    under[np.arange(len(ends))[:, None], ends] = False
    return int(under.sum())


def _free_spot(boxes: np.ndarray, taken: np.ndarray) -> np.ndarray:
    """The shift that keeps some boxes clear of those taken, and the whole picture smallest."""
    apart = (boxes[:, None, :2] - taken[:, :2]).reshape(-1, 2)
    needed = ((boxes[:, None, 2:] + taken[:, 2:]) / 2 + _ISLAND_GAP).reshape(-1, 2)
    reach = int((abs(apart) + needed).max(initial=0) / _STEP) + 2
    blocked = np.zeros((2 * reach + 1, 2 * reach + 1), bool)
    lows, highs = (np.ceil((-apart + side * needed) / _STEP).astype(int) + reach for side in (-1, 1))
    for (left, top), (right, bottom) in zip(lows.tolist(), highs.tolist(), strict=True):
        blocked[left:right, top:bottom] = True
    shifts = (np.argwhere(~blocked) - reach) * _STEP
    (low, high), (taken_low, taken_high) = _corners(boxes), _corners(taken)
    whole = np.maximum(shifts + high, taken_high) - np.minimum(shifts + low, taken_low)
    growth = (whole / [_ASPECT, 1]).max(axis=1) + np.sqrt(whole.prod(axis=1))
    return shifts[(growth + _PULL * np.hypot(*shifts.T)).argmin()]


def _corners(boxes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    centres, halves = boxes[:, :2], boxes[:, 2:] / 2
    return (centres - halves).min(axis=0, initial=0), (centres + halves).max(axis=0, initial=0)
