"""A topic's description, and how a document joins a topic by it.

A description is a list of centres, in plain lists and dicts. It needs nothing else, so no document can move another.
"""

from collections.abc import Iterable, Mapping
from typing import TypedDict

import numpy as np
from scipy import sparse

from graphwords.meaning.neighbours import unit
from graphwords.topics.boilerplate import Passage
from graphwords.topics.documents import Documents, membership

_STEMS_A_CENTRE = 100
_WORDS_SHARE = 0.5  # of a likeness, where there are vectors too
# A member needs this share of the median member's likeness.
_LEAST_BY_MEANING, _LEAST_BY_WORDS = 0.5, 0.5
# A vague topic has a low median, so there are floors too.
_UNRELATED = 0.2  # the likeness that an unrelated text can reach by meaning
_MOST_OF_MEDIAN = 0.6  # for an encoder whose cosines are all low
_LEAST_WEIGHT = 0.3  # of the centre's stems that a member holds, by words alone: one passing word is not enough
_DOUBT = 5  # documents outside the topic that every stem is taken to have, so that a rare one proves little
_LEADING_STEMS = 5


class Centre(TypedDict):
    vector: list[float]  # empty for a topic of the word graph
    stems: dict[str, float]
    least: float  # the likeness that a member needs
    verdict: int  # 1 for a topic of praise, which no complaint joins, and -1 for the reverse
    boilerplate: list[Passage]  # of the whole corpus


Description = list[Centre]


def merged(descriptions: Iterable[Description]) -> Description:
    """The description of one topic that takes the documents that any of these would."""
    return [centre for description in descriptions for centre in description]


def centres_of(documents: Documents, groups: np.ndarray) -> list[Centre]:
    """The centre of each group from 1."""
    members, cells = membership(groups), documents.cells
    everywhere = cells.sum(axis=0).clip(1)
    sums = members @ _unit_rows(cells @ sparse.diags_array(np.log((1 + len(documents)) / everywhere)))
    # A stem weighs by how much the members use it, and by the share of its documents that are members.
    sums = sparse.csr_array(sums.sqrt() * (members @ cells) @ sparse.diags_array(1 / (everywhere + _DOUBT)))
    means = None if documents.vectors is None else unit(members @ documents.vectors).astype(np.float64).round(4)
    centres = []
    for group in range(members.shape[0]):
        row = sums[[group]]
        top = np.lexsort((row.indices, -row.data))[:_STEMS_A_CENTRE]
        columns, weights = row.indices[top], unit(row.data[top]).astype(np.float64).round(4).tolist()
        stems = {documents.stems[column]: weight for column, weight in zip(columns, weights, strict=True)}
        verdict = int(np.sign(documents.verdicts[groups == group + 1].sum()))
        verdict *= bool(documents.judging[columns[:_LEADING_STEMS]].any())
        vector = [] if means is None else means[group].tolist()
        centres.append(Centre(vector=vector, stems=stems, least=0, verdict=verdict, boilerplate=documents.boilerplate))
    own = likeness_to_own(documents, centres, groups)
    for group, centre in enumerate(centres, 1):
        median = float(np.median(own[groups == group]))
        by_meaning = max(_LEAST_BY_MEANING * median, min(_UNRELATED, _MOST_OF_MEDIAN * median))
        centre["least"] = round(by_meaning if centre["vector"] else _LEAST_BY_WORDS * median, 4)
    return centres


def likeness(documents: Documents, centres: list[Centre]) -> np.ndarray:
    """About the cosine of each document with each centre. A document with no word of substance is like none."""
    column = {stem: place for place, stem in enumerate(documents.stems)}
    weights = sparse.dok_array((len(column), len(centres)), dtype=np.float32)
    for place, centre in enumerate(centres):
        for stem in centre["stems"].keys() & column.keys():
            weights[column[stem], place] = centre["stems"][stem]
    scores = (_unit_rows(documents.cells) @ weights.tocsr()).toarray()
    if centres and centres[0]["vector"]:
        assert documents.vectors is not None
        directions = np.array([centre["vector"] for centre in centres], np.float32)
        scores = _WORDS_SHARE * scores + (1 - _WORDS_SHARE) * (documents.vectors @ directions.T)
    return scores * (np.diff(documents.cells.indptr) > 0)[:, None]


def likeness_to_own(documents: Documents, centres: list[Centre], groups: np.ndarray) -> np.ndarray:
    """Each document's likeness to its group's centre, or 0."""
    scores = np.column_stack([np.zeros(len(groups), np.float32), likeness(documents, centres)])
    return scores[np.arange(len(groups)), groups]


def join(documents: Documents, descriptions: Mapping[int, Description]) -> tuple[np.ndarray, np.ndarray]:
    """Each document's topic and its likeness to it; both are 0 unless it is like enough to the nearest centre."""
    numbers = np.array([number for number, own in descriptions.items() for _ in own], np.int64)
    centres = merged(descriptions.values())
    if not centres:
        return np.zeros(len(documents), np.int64), np.zeros(len(documents))
    scores = likeness(documents, centres)
    scores[np.outer(documents.verdicts, [centre["verdict"] for centre in centres]) < 0] = 0
    nearest, best = scores.argmax(axis=1), scores.max(axis=1).astype(np.float64)
    fits = (best > 0) & (best >= np.array([centre["least"] for centre in centres])[nearest])
    if not centres[0]["vector"]:
        fits &= best * np.sqrt(np.diff(documents.cells.indptr)) >= _LEAST_WEIGHT
    return numbers[nearest] * fits, best.round(4) * fits


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(sparse.diags_array(1 / np.sqrt((matrix**2).sum(axis=1).clip(1e-12))) @ matrix)
