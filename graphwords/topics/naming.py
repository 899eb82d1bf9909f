"""A topic's telling terms, and its name: the paths through them that its members most often write."""

from collections import Counter, defaultdict

import numpy as np

from graphwords.topics.documents import Documents, membership

_TERMS = 20
_CANDIDATES = 60
_LEAST_LIFT = 4  # times the share of the median other topic's documents that hold the stem
_NAMING_STEMS = 3
_MEMBERS_READ = 100
_CHARACTERS_READ = 1_500
_LONGEST_PHRASE = 3
_PHRASE_SHARE = 0.3  # of the members that use its word
_SECOND_SHARE = 0.25  # of the first phrase's score


def telling_stems(documents: Documents, groups: np.ndarray) -> list[dict[int, float]]:
    """For each group from 1, the columns that many of its documents hold and few others do, the most telling first.

    A stem that most groups use, as abstracts use `paper`, tells of none, unless the group has no other.
    """
    members = membership(groups)
    held, everywhere, sizes = members @ documents.cells, documents.cells.sum(axis=0), members.sum(axis=1)
    by_stem, found = held.tocsc(), []
    for group, size in enumerate(sizes):
        row = held[[group]]
        outside = (everywhere[row.indices] - row.data + 0.5) / (len(documents) - size + 1)
        scores = row.data / size * np.log1p(row.data / size / outside)
        order = np.lexsort((row.indices, -scores))[:_CANDIDATES]
        order = order[(row.data[order] > 1) | (np.arange(len(order)) == 0)]
        if len(others := np.setdiff1d(np.flatnonzero(sizes), group)):
            usual = np.median(by_stem[:, row.indices[order]].toarray()[others] / sizes[others, None], axis=0)
            stands_out = row.data[order] / size >= _LEAST_LIFT * usual
            order = order[stands_out] if stands_out.any() else order
        order = order[:_TERMS]
        found.append(dict(zip(row.indices[order].tolist(), scores[order].tolist(), strict=True)))
    return found


def named_shares(documents: Documents, groups: np.ndarray) -> np.ndarray:
    """For each group from 1, the share of its documents that hold one of its three most telling stems."""
    shares = []
    for group, telling in enumerate(telling_stems(documents, groups), 1):
        held = documents.cells[groups == group][:, list(telling)[:_NAMING_STEMS]].sum(axis=1)
        shares.append(np.count_nonzero(held) / max(len(held), 1))
    return np.array(shares)


def name_of(documents: Documents, rows: np.ndarray, telling: dict[int, float]) -> str:
    """One or two phrases of these members, spelt as most of them spell it."""
    chosen = rows[np.linspace(0, len(rows) - 1, min(len(rows), _MEMBERS_READ)).astype(int)]
    spellings: dict[tuple[int | str, ...], Counter[str]] = defaultdict(Counter)
    for row in chosen.tolist():
        for path, written in _paths(documents, documents.texts[row][:_CHARACTERS_READ], telling).items():
            spellings[path][written] += 1
    phrases: list[str] = []
    used: set[int | str] = set()
    for column, score in telling.items():
        if len(phrases) == 2 or score < _SECOND_SHARE * max(telling.values()):
            break
        if column in used:
            continue
        least = max(2, _PHRASE_SHARE * spellings[column,].total())
        paths = [
            path for path, own in spellings.items() if column in path and own.total() >= least and used.isdisjoint(path)
        ]
        best = max(paths, key=lambda path: (len(path), spellings[path].total()), default=(column,))
        phrases.append(max(spellings[best], key=spellings[best].__getitem__, default=documents.commonest[column][1]))
        used.update(step for step in best if isinstance(step, int))
    return ", ".join(phrases)


def _paths(documents: Documents, text: str, telling: dict[int, float]) -> dict[tuple[int | str, ...], str]:
    """The short runs of words through a telling stem, each as it is written. A step is a column, or another term."""
    shown, spans = documents.tokenizer.spans(text)
    steps = [documents.column_of.get(span.term or "", span.term or "") for span in spans]
    negators = documents.tokenizer.settings.negators
    paths: dict[tuple[int | str, ...], str] = {}
    for first, step in enumerate(steps):
        if not (isinstance(step, int) or step in negators):
            continue
        for last in range(first, min(first + _LONGEST_PHRASE, len(steps))):
            if not steps[last] and isinstance(steps[last], str):
                break
            if last > first and shown[spans[last - 1].end : spans[last].start].strip(" "):
                break
            path = tuple(steps[first : last + 1])
            if isinstance(path[-1], int) and not telling.keys().isdisjoint(path):
                paths.setdefault(path, " ".join(shown[spans[first].start : spans[last].end].split()))
    return paths
