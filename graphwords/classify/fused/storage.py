"""A model as named arrays, and back."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from graphwords.classify.edges import Pairs
from graphwords.classify.fused.blend import MEMBERS, Blend
from graphwords.classify.fused.features import FeatureSpace
from graphwords.classify.fused.linear import Linear
from graphwords.classify.fused.members import Members
from graphwords.classify.fused.model import FusedModel
from graphwords.classify.fused.ratios import RatioSvm
from graphwords.classify.fused.targets import Targets
from graphwords.classify.fused.weighted import WeightedSvm
from graphwords.settings import Settings
from graphwords.text import Vocabulary
from graphwords.threads import offsets_of


def require(condition: object, part: str) -> None:
    if not condition:
        raise ValueError(f"The model's {part} does not fit the rest.")


def model_arrays(model: FusedModel) -> dict[str, np.ndarray]:
    """Each array in the narrowest type that holds it exactly."""
    space, members = model.space, model.members
    arrays = {
        "pairs.sizes": np.diff(space.pairs.starts),
        "pairs.columns": space.pairs.seconds,
        "grams": space.grams,
        "vectors": space.vectors,
        "graph.factors": members.graph.factors,
        "characters.factors": members.characters.factors,
        "ratio.absent": members.ratio.absent,
        "ratio.shifts": members.ratio.shifts,
        "shares": model.blend.shares,
        "intercepts": model.blend.intercepts,
        "thresholds": None
        if model.thresholds is None
        else np.broadcast_to(model.thresholds, model.blend.intercepts.shape).astype(float),
    }
    matrices = {"lifts": members.ratio.lifts}
    for name, member in vars(members).items():
        matrices[name], arrays[f"{name}.bias"] = member.linear.weights, member.linear.bias
    for name, matrix in matrices.items():
        arrays |= {
            f"{name}.sizes": np.diff(matrix.indptr),
            f"{name}.columns": matrix.indices,
            f"{name}.values": matrix.data,
        }
    return {name: _narrowest(array) for name, array in arrays.items() if array is not None}


def model_from_arrays(
    array: Callable[[str], np.ndarray], settings: Settings, terms: list[str], targets: Targets
) -> FusedModel:
    """The model whose arrays `array` gives by name. Any that could lead a kernel astray is a ValueError."""
    several = targets.form != "single"
    outputs = len(targets.classes) if several or len(targets.classes) > 2 else 1

    def numbers(name: str, length: int, dtype: type = np.float32) -> np.ndarray:
        values: np.ndarray = array(name).astype(dtype, casting="safe")
        require(values.shape == (length,) and np.isfinite(values).all(), name)
        return values

    def layout(name: str, height: int, width: int) -> tuple[np.ndarray, np.ndarray]:
        sizes = numbers(f"{name}.sizes", height, np.uint32)
        columns = numbers(f"{name}.columns", int(sizes.sum(dtype=np.uint64)), np.uint32)
        require(columns.max(initial=0) < width, name)
        return columns.astype(np.int32), offsets_of(sizes)

    def matrix(name: str, height: int) -> sparse.csr_matrix:
        columns, starts = layout(name, height, outputs)
        return sparse.csr_matrix((numbers(f"{name}.values", len(columns)), columns, starts), shape=(height, outputs))

    def linear(name: str, height: int) -> Linear:
        return Linear(matrix(name, height), numbers(f"{name}.bias", outputs, float))

    def weighted(name: str, height: int, first_pair: int) -> WeightedSvm:
        return WeightedSvm(numbers(f"{name}.factors", height), first_pair, linear(name, height))

    seconds, starts = layout("pairs", len(terms), len(terms))
    grams, width = numbers("grams", len(array("grams")), np.uint64), len(terms) + len(seconds)
    vectors = array("vectors").astype(np.float32, casting="same_kind") if settings.embeddings else None
    require(vectors is None or (vectors.ndim == 2 and len(vectors) == len(terms)), "vectors")
    absent, shifts = numbers("ratio.absent", width), numbers("ratio.shifts", outputs, float)
    ratio = RatioSvm(absent, shifts, matrix("lifts", width), linear("ratio", width))
    return FusedModel(
        FeatureSpace(settings, Vocabulary(terms), Pairs(starts, seconds), grams, vectors),
        Members(weighted("graph", width, len(terms)), ratio, weighted("characters", len(grams), len(grams))),
        Blend(numbers("shares", MEMBERS, float), numbers("intercepts", outputs, float)),
        numbers("thresholds", outputs, float) if several else None,
    )


def _narrowest(array: np.ndarray) -> np.ndarray:
    if array.dtype.kind != "f":
        return array.astype(np.min_scalar_type(array.max(initial=0)))
    halved = array.astype(np.float16)
    return halved if np.array_equal(halved, array) else array
