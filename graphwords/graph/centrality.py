"""PageRank and closeness of many graphs at once, equal to networkx's.

Graph `g` holds the nodes from `node_offsets[g]` to `node_offsets[g + 1]`, and node `v` has the neighbours
`others[indptr[v]:indptr[v + 1]]`, all in its own graph.
"""

import numpy as np
from numba import njit

Array = np.ndarray
DAMPING = 0.85
_TOLERANCE = 1e-7  # of the summed change in a sweep
_MOST_SWEEPS = 1000
SOURCES_AT_ONCE = 256


@njit(nogil=True, cache=True)
def pagerank(node_offsets: Array, indptr: Array, others: Array, weights: Array) -> Array:
    """Scores that sum to 1 in each graph, from incoming neighbours; empty `weights` are all 1.

    Gauss-Seidel sweeps, started from the degrees, need about 15 passes over the edges. The jump follows the scores'
    sum, so they need scaling only at the end.
    A node with no way out shares its score among all.
    """
    weighted = len(weights) > 0
    nodes = len(indptr) - 1
    scores, outflow, share = np.empty(nodes), np.zeros(nodes), np.empty(nodes)
    for edge in range(len(others)):
        outflow[others[edge]] += weights[edge] if weighted else 1.0
    for graph in range(len(node_offsets) - 1):
        first, last = node_offsets[graph], node_offsets[graph + 1]
        total = stranded = 0.0
        for node in range(first, last):
            outflow[node] = DAMPING / outflow[node] if outflow[node] > 0 else 0.0
            scores[node] = indptr[node + 1] - indptr[node] + 1.0
            share[node] = scores[node] * outflow[node]
            total += scores[node]
            stranded += scores[node] if outflow[node] == 0 else 0.0
        for _ in range(_MOST_SWEEPS if last > first else 0):
            jump = ((1 - DAMPING) * total + DAMPING * stranded) / (last - first)
            total = stranded = change = 0.0
            for node in range(np.uint64(first), np.uint64(last)):
                score = jump
                for edge in range(np.uint64(indptr[node]), np.uint64(indptr[node + np.uint64(1)])):
                    score += share[others[edge]] * weights[edge] if weighted else share[others[edge]]
                change += abs(score - scores[node])
                total += score
                stranded += score if outflow[node] == 0 else 0.0
                scores[node], share[node] = score, score * outflow[node]
            if change < _TOLERANCE * total:
                break
        for node in range(first, last):
            scores[node] /= total
    return scores


@njit(nogil=True, cache=True)
def distances(node_offsets: Array, indptr: Array, others: Array, part: int, parts: int) -> Array:
    """For each node, how many others reach it and their total hops, from outgoing neighbours.

    A breadth-first search runs from 256 sources at once, a bit for each, and visits only the nodes that gained a bit
    in the last step. This call takes every `parts`-th such batch. At worst O(nodes x edges) a graph.
    """
    totals = np.zeros((len(indptr) - 1, 2), np.int64)
    largest = 0
    for graph in range(len(node_offsets) - 1):
        largest = max(largest, node_offsets[graph + 1] - node_offsets[graph])
    seen, arriving = np.zeros((largest, 4), np.uint64), np.zeros((largest, 4), np.uint64)
    gained = np.zeros((largest + 1, 4), np.uint64)
    frontier, touched = np.empty(largest + 1, np.uint32), np.empty(largest + 1, np.uint32)
    is_touched = np.zeros(largest, np.uint8)
    for graph in range(len(node_offsets) - 1):
        first, size = np.uint64(node_offsets[graph]), node_offsets[graph + 1] - node_offsets[graph]
        for batch in range(part * SOURCES_AT_ONCE, size, parts * SOURCES_AT_ONCE):
            active = min(SOURCES_AT_ONCE, size - batch)
            seen[:size] = 0
            gained[:active] = 0
            for bit in range(active):
                frontier[bit] = batch + bit
                seen[batch + bit, bit >> 6] = gained[bit, bit >> 6] = np.uint64(1) << np.uint64(bit & 63)
            hops = 0
            while active:
                hops += 1
                reached = np.uint64(0)
                for index in range(active):
                    node = first + frontier[index]
                    a, b, c, d = gained[index, 0], gained[index, 1], gained[index, 2], gained[index, 3]
                    for edge in range(np.uint64(indptr[node]), np.uint64(indptr[node + np.uint64(1)])):
                        other = others[edge] - first
                        arriving[other, 0] |= a
                        arriving[other, 1] |= b
                        arriving[other, 2] |= c
                        arriving[other, 3] |= d
                        touched[reached] = other
                        reached += np.uint64(1) - is_touched[other]
                        is_touched[other] = 1
                active = 0
                for visit in range(reached):
                    other = np.uint64(touched[visit])
                    sources = 0
                    for word in range(4):
                        new = arriving[other, word] & ~seen[other, word]
                        gained[np.uint64(active), word] = new
                        seen[other, word] |= new
                        arriving[other, word] = 0
                        sources += _set_bits(new)
                    is_touched[other] = 0
                    totals[first + other, 0] += sources
                    totals[first + other, 1] += sources * hops
                    frontier[np.uint64(active)] = other
                    active += sources > 0
    return totals


@njit(inline="always")
def _set_bits(word: np.uint64) -> int:
    # LLVM turns this into the processor's one instruction.
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    word = (word & np.uint64(0x3333333333333333)) + ((word >> np.uint64(2)) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56)))
