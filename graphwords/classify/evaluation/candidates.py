"""The rows of an evaluation, and the row that each is compared with."""

from collections.abc import Iterable
from itertools import product
from typing import Any, NamedTuple

from graphwords.errors import InputError
from graphwords.settings import CLASSIFIERS, SCHEMES, choose


class Candidate(NamedTuple):
    """One way to classify. An option that it does not use is None."""

    scheme: str
    classifier: str
    window: int | None = None
    centrality: str | None = None

    @property
    def uses_graph(self) -> bool:
        return self.window is not None

    @property
    def name(self) -> str:
        """What --baseline takes for this row, such as `tw-icw:svm:3:degree`."""
        return ":".join(dict.fromkeys(str(part) for part in self if part is not None))

    def matches(self, name: str) -> bool:
        return set(name.split(":")) <= set(self.name.split(":"))


MAJORITY = Candidate("majority", "majority")
BIGRAMS = Candidate("tf-idf-bigrams", "svm")


def candidates(scheme: Any, classifier: Any, window: Any, centrality: Any, baseline: str | None) -> list[Candidate]:
    """The two standing rows, then every distinct combination. A scheme that only `baseline` names is added."""
    schemes, classifiers = _several("scheme", scheme), _several("classifier", classifier)
    for name in schemes:
        choose("scheme", name, SCHEMES)
    for name in classifiers:
        choose("classifier", name, CLASSIFIERS)
    if baseline and (named := baseline.split(":")[0]) in SCHEMES and named not in schemes:
        schemes.insert(0, named)
    combinations = product(schemes, classifiers, _several("window", window), _several("centrality", centrality))
    return list(dict.fromkeys([MAJORITY, BIGRAMS, *(_without_unused(*parts) for parts in combinations)]))


def baselines(rows: list[Candidate], name: str | None) -> dict[Candidate, Candidate]:
    """Each row's baseline. Where `name` fits several rows, that is the one most like it, the classifier first."""
    named = [row for row in rows if row.matches(name or BIGRAMS.scheme)]
    if not named:
        raise InputError(f"No row is called {name!r}; give --baseline one of {', '.join(row.name for row in rows)}.")

    def most_like(row: Candidate) -> Candidate:
        return max(named, key=lambda other: [other[part] == row[part] for part in (1, 2, 3, 0)])

    return {row: most_like(row) for row in rows}


def _several(what: str, value: Any) -> list[Any]:
    values = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not values:
        raise InputError(f"There is no {what} to evaluate; give --{what} at least one.")
    return values


def _without_unused(scheme: str, classifier: str, window: int, centrality: str) -> Candidate:
    if classifier == "fused":
        return Candidate("fused", "fused", window)
    if scheme.startswith("tf"):
        return Candidate(scheme, classifier)
    return Candidate(scheme, classifier, window, "rw" if scheme == "rw-idf" else centrality)
