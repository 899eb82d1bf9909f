"""Many short strings as the lines of one array of UTF-8 bytes, with no Python object for each."""

import numpy as np

from graphwords.text.pieces import NEWLINE, expand_ranges
from graphwords.text.rules import LONGEST_TERM


def line_bounds(lines: np.ndarray) -> np.ndarray:
    """Where each line starts, and where the last one ends."""
    return np.append(0, np.flatnonzero(lines == NEWLINE) + 1)


def as_ranges(bounds: np.ndarray) -> np.ndarray:
    return np.column_stack([bounds[:-1], bounds[1:]]).astype(np.int32)


def chosen_lines(lines: np.ndarray, bounds: np.ndarray, chosen: np.ndarray) -> str:
    found = expand_ranges(chosen.astype(np.int32), np.array([0, len(chosen)]), as_ranges(bounds), lines)[0]
    return str(found.data, "utf-8", "surrogatepass")


def sort_lines(lines: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Each of some distinct lines' place in sorted order, and the sorted lines."""
    bounds = line_bounds(lines)
    eights = np.ndarray(len(lines) + 1, ">u8", lines.tobytes() + bytes(8), strides=(1,))
    order, tied, group = np.arange(len(bounds) - 1), np.arange(len(bounds) - 1), np.zeros(len(bounds) - 1, np.int64)
    # UTF-8 sorts as its text does. Each round orders by eight more bytes the lines that are still tied; a newline
    # sorts before any other byte here, so tied lines never run past their ends.
    depth = 0
    while len(tied) and depth <= 4 * LONGEST_TERM:  # longer words are about to be dropped
        keys = eights[bounds[order[tied]] + depth].astype(np.uint64)
        ranks = np.argsort(keys)
        if depth:
            ranks = ranks[np.argsort(group[ranks] * len(ranks) + np.arange(len(ranks)))]
        order[tied], keys = order[tied[ranks]], keys[ranks]
        opens = np.append(True, (keys[1:] != keys[:-1]) | (group[1:] != group[:-1]))
        still = ~(opens & np.append(opens[1:], True))
        tied, group = tied[still], np.cumsum(opens)[still]
        depth += 8
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return places, chosen_lines(lines, bounds, order).split("\n")[:-1]
