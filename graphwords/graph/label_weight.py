"""LW, apart from the other formulas so that a query can use it without loading numba."""

import numpy as np


def label_weight(highest: np.ndarray, total: np.ndarray, labels: int, least: float) -> np.ndarray:
    """From each term's highest and summed centrality in the label graphs, and the least positive one of any term."""
    if labels < 2 or not least:
        return np.ones_like(highest)
    return np.maximum(highest / np.maximum((total - highest) / (labels - 1), least), 1)
