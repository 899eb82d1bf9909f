"""Linear SVMs with squared hinge loss, by dual coordinate descent with shrinking (Hsieh et al., 2008).

Each solves the problem of scikit-learn's LinearSVC. The difference is that a block of labels is solved in the same
passes over one float32 matrix, and that a label may rescale the columns, and then the rows, as it reads them.
"""

from typing import Any

import numpy as np
from numba import njit
from scipy import sparse

from graphwords.classify.lanes import LANES, add, load, multiply, repeated, store, table

# LinearSVC's intercept_scaling, squared. At 1 the bias dominates every step, which takes half as many passes again.
BIAS_SQUARE = 0.1
PADDING = 1.0  # added to a scaled row's squared length, so that a row of weak evidence is not blown up to length 1
_MOST_PASSES = 200
Csr = tuple[np.ndarray, np.ndarray, np.ndarray]  # a matrix for a kernel: the rows' starts, the columns, the values


def blocks(labels: int) -> list[slice]:
    """The labels that `solve` takes at once."""
    return [slice(first, min(first + LANES, labels)) for first in range(0, labels, LANES)]


def solve(
    rows: sparse.csr_matrix,
    positive: np.ndarray,
    costs: np.ndarray | float,
    usual_bias: np.ndarray,
    tolerance: float,
    scales: np.ndarray | None = None,
    plain_bias: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """Weights, features x labels, and biases. `positive` and `costs`, the values of C, are rows x one of the `blocks`.

    With `scales`, features x labels, a label sees row x scales over its length, the root of PADDING + its squares.
    The weights include the scales, so a row's score is (row . weights) / length + bias.

    A bias is penalised for its distance from `usual_bias`. `tolerance` bounds the spread of the last pass's gradients,
    which is far wider than the error left in the scores.

    With `plain_bias` the penalty is LinearSVC's default, half the bias's square, and `usual_bias` is only the start.
    The penalty's centre then follows the bias from pass to pass (a proximal step), which keeps the quick convergence.
    """
    arrays, labels = kernel_arrays(rows), positive.shape[1]
    weights, squared_scales = table(rows.shape[1], labels), table(0 if scales is None else rows.shape[1], labels)
    if scales is not None:
        np.square(scales, out=squared_scales)
    squares = _row_squares(arrays, squared_scales)[:, :labels].astype(float)
    factors = np.ones_like(squares) if scales is None else 1 / np.sqrt(squares + PADDING)
    ridges = np.broadcast_to(0.5 / costs, squares.shape)
    steps = 1 / (squares * factors**2 + BIAS_SQUARE + ridges)
    cells = np.ascontiguousarray(np.stack([np.where(positive, 1.0, -1.0), factors, ridges, steps, 0 * steps], axis=2))
    biases = np.array(usual_bias, float)
    _descend(arrays, squared_scales, cells, tolerance, plain_bias, weights, biases)
    return weights, biases


def kernel_arrays(matrix: sparse.csr_matrix) -> Csr:
    """CSR arrays of one signature. Indices are unsigned, which spares numba a test for negative ones."""
    columns = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return matrix.indptr.astype(np.uint64), columns, matrix.data


@njit(nogil=True, cache=True)
def _row_squares(rows: Csr, squared_scales: np.ndarray) -> np.ndarray:
    """Each row's squared length in each lane, once its columns are scaled."""
    indptr, indices, data = rows
    squares = np.empty((len(indptr) - 1, LANES), np.float32)
    for row in range(len(squares)):
        total: Any = repeated(0)  # type: ignore[call-arg]
        for entry in range(indptr[row], indptr[row + 1]):
            square = repeated(data[entry] * data[entry])
            total = add(
                total, multiply(square, load(squared_scales, indices[entry])) if len(squared_scales) else square
            )
        store(squares, row, total)
    return squares


@njit(nogil=True, cache=True)
def _descend(
    rows: Csr,
    squared_scales: np.ndarray,
    cells: np.ndarray,
    tolerance: float,
    plain_bias: bool,
    weights: np.ndarray,
    biases: np.ndarray,
) -> None:
    """Fill `weights` and move `biases`. A pass is O(entries of the rows that are near any label's margin).

    For each row and label, `cells` has the sign, the row's factor, the ridge, 1 over the curvature, and the dual.
    """
    (indptr, indices, data), labels = rows, len(biases)
    order, centres, beyond = np.arange(len(cells)), biases.copy(), np.full(labels, np.inf)
    # Lanes with no label never move, so they write back the weights that they read.
    dots, moves = np.zeros((1, LANES), np.float32), np.zeros((1, LANES), np.float32)
    active, random = len(order), 1
    for _ in range(_MOST_PASSES):
        highest, lowest, place = np.zeros(labels), np.zeros(labels), 0
        while place < active:
            # A generator of its own: the result depends on no seed and on no other thread.
            random = random * 48271 % 2147483647
            drawn = place + random % (active - place)
            row = order[drawn]
            order[drawn], order[place] = order[place], row
            total: Any = repeated(0)  # type: ignore[call-arg]
            for entry in range(indptr[row], indptr[row + 1]):
                total = add(total, multiply(load(weights, indices[entry]), repeated(data[entry])))
            store(dots, 0, total)
            is_near = has_moved = False
            for label in range(labels):
                sign, factor, dual = cells[row, label, 0], cells[row, label, 1], cells[row, label, 4]
                gradient = sign * (dots[0, label] * factor + biases[label]) - 1 + cells[row, label, 2] * dual
                change = max(-gradient * cells[row, label, 3], -dual)
                is_near |= (dual > 0) | (gradient <= beyond[label])
                has_moved |= change != 0
                highest[label], lowest[label] = max(highest[label], gradient * (dual > 0)), min(lowest[label], gradient)
                cells[row, label, 4] += change
                biases[label] += change * sign * BIAS_SQUARE
                moves[0, label] = change * sign * factor
            if has_moved:
                move = load(moves, 0)
                for entry in range(indptr[row], indptr[row + 1]):
                    column, step = indices[entry], multiply(move, repeated(data[entry]))
                    step = multiply(step, load(squared_scales, column)) if len(squared_scales) else step
                    store(weights, column, add(load(weights, column), step))
            if is_near:
                place += 1
            else:
                active -= 1
                order[place], order[active] = order[active], row
        is_settled = True
        for label in range(labels):
            shift = (1 - BIAS_SQUARE) * biases[label] - centres[label] if plain_bias else 0.0
            biases[label] += shift
            centres[label] += shift
            beyond[label] = highest[label]
            is_settled &= highest[label] - lowest[label] + abs(shift) <= tolerance
        if is_settled and active == len(order):
            break
        if is_settled:
            active, beyond[:] = len(order), np.inf
