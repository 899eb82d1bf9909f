"""The page's lists of topics, codes, labels and terms, from the answers of the commands."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from types import SimpleNamespace
from typing import Any, TypeVar

import pandas as pd

from graphwords.analytics.codebook import codebook, codes_by_name
from graphwords.analytics.coding import described
from graphwords.analytics.columns import CODE, NO_VALUE, column_values
from graphwords.analytics.compare import COLUMNS, keyness
from graphwords.analytics.counts import READERS
from graphwords.analytics.lookup import occurrences
from graphwords.analytics.means import with_means
from graphwords.analytics.rankings import best, named
from graphwords.analytics.search import snippet
from graphwords.analytics.selection import Selection
from graphwords.analytics.suggestions import rule_terms
from graphwords.analytics.topics import topics
from graphwords.notes import note, with_notes
from graphwords.pages.report.samples import Samples
from graphwords.pages.report.subjects import Subject, command, term_of, with_terms, with_value
from graphwords.pages.report.tables import Table
from graphwords.threads import map_threads

Result = TypeVar("Result")
MOST_ROWS = 200
_QUOTES = 5
_ALSO = 3  # terms beside a topic's name
_TERMS_A_LABEL = 8


@dataclass
class Findings:
    """A `table` with a row for each of the `subjects`, the largest first. Other modules add to it and to `rows`."""

    kind: str
    table: pd.DataFrame
    subjects: list[Subject]
    notes: list[str]
    command: str
    column: str | None = None  # the stored column that has these as its values
    without: Subject | None = None
    rows: list[dict[str, Any]] = field(init=False)
    tables: dict[str, Table] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rows = Table(self.kind, self.table, self.subjects).records[:MOST_ROWS]

    @property
    def overview(self) -> Table:
        return Table(f"{self.kind}s", self.table, self.subjects)


def noted(question: Callable[[], Result]) -> tuple[Result, list[str]]:
    """Any answer, and its notes."""
    found = with_notes(lambda: SimpleNamespace(answer=question(), attrs={}))
    return found.answer, found.attrs["notes"]


def read_terms(selection: Selection, terms: Iterable[str]) -> None:
    """Have the documents of many terms at hand, by reads that run side by side."""
    map_threads(lambda term: occurrences(selection.view, term), list(set(terms)), READERS)


def of_topics(selection: Selection, mean: str | None) -> Findings:
    view = selection.view
    table, notes = noted(lambda: topics(selection, mean=mean, quotes=_QUOTES))
    members = column_values(view, "topic")
    subjects = [
        with_value(view, "topic", row.topic, selection.members.intersection(members[row.topic]), row.name)._replace(
            terms=frozenset(term_of(view, word) for word in row.terms)
        )
        for row in table.itertuples()
    ]
    without = _without(selection, "topic", "No topic")
    found = Findings("topic", table, subjects, notes, _command(selection, "topics", mean), "topic", without)
    for row in found.rows:
        also = [word for word in row["terms"] if word.casefold() not in row["name"].casefold()][:_ALSO]
        row |= {"quote": row["quotes"][0], "id": row["quote_ids"][0], "also": also}
    return found


def of_codes(selection: Selection, mean: str | None, samples: Samples) -> Findings:
    view, quotes = selection.view, []
    subjects: list[Subject] = []
    table, notes = noted(lambda: codebook(selection, mean=mean))
    codes = codes_by_name(view)
    for name in table["code"]:
        ids = selection.members.intersection(column_values(view, CODE).get(name, ()))
        typical = samples.by_typicality(ids if len(subjects) < MOST_ROWS else ())
        terms = rule_terms(view, codes[name], sorted({term for *_, held in typical for term in held}))
        subjects.append(with_value(view, CODE, name, ids)._replace(terms=frozenset(terms)))
        quotes.append(_quote(selection, typical, terms))
    without = _without(selection, CODE, "No code") if codes else None
    table = table.assign(quote=[quote for quote, _ in quotes], id=[name for _, name in quotes])
    found = Findings("code", table, subjects, notes, _command(selection, "codebook", mean), CODE, without)
    for row in found.rows:
        row["rule"] = described(view, codes[row["code"]])
    return found


def of_labels(selection: Selection, mean: str | None, samples: Samples) -> Findings:
    """The labels that some documents have and some lack. The largest have `key_terms`, with their own `notes`."""
    view, everyone = selection.view, selection.members
    members = {name: everyone.intersection(ids) for name, ids in column_values(view, "label").items()}
    names = [name for name, ids in members.items() if ids and ids != everyone]
    names.sort(key=lambda name: (-len(members[name]), name))

    def key_terms(name: str) -> pd.DataFrame:
        return best(keyness(view, members[name], everyone - members[name], "terms", None), _TERMS_A_LABEL)

    keys = {name: noted(partial(key_terms, name)) for name in names[:MOST_ROWS]}
    read_terms(selection, (term for rows, _ in keys.values() for term in rows.index))
    subjects = [with_value(view, "label", name, members[name]) for name in names]
    subjects = [
        one._replace(terms=frozenset(keys[one.title][0].index)) if one.title in keys else one for one in subjects
    ]
    table, notes = noted(lambda: _sizes(selection, "label", subjects, mean))
    listed = command(selection, "trend", "--across", "label")
    found = Findings("label", table, subjects, notes, listed, "label", _without(selection, "label", "No label"))
    everywhere = [
        said for _, own in list(keys.values())[:1] for said in own if all(said in of for _, of in keys.values())
    ]
    found.notes += everywhere
    records, behind = [], []
    for row, (name, (rows, own)) in zip(found.rows, keys.items(), strict=True):
        holders = [with_terms(selection, term).within(row["behind"]) for term in rows.index]
        terms = Table(name, named(view, rows, COLUMNS), holders)
        row["quote"], row["id"] = _quote(selection, samples.by_typicality(members[name]), rows.index)
        row |= {"key_terms": terms.records, "notes": [said for said in own if said not in everywhere]}
        records += [(name, *values) for values in terms.rows]
        behind += holders
    found.tables["terms"] = Table("label-terms", pd.DataFrame(records, columns=["label", "term", *COLUMNS]), behind)
    return found


def of_terms(selection: Selection, mean: str | None, terms: Iterable[str]) -> Findings:
    subjects = [with_terms(selection, term) for term in terms]
    table, notes = noted(lambda: _sizes(selection, "term", subjects, mean))
    return Findings("term", table, subjects, notes, command(selection, "trend", "TERM"))


def _sizes(selection: Selection, kind: str, subjects: list[Subject], mean: str | None) -> pd.DataFrame:
    table = pd.DataFrame([(one.title, len(one.ids)) for one in subjects], columns=[kind, "documents"])
    table["share"] = table["documents"] / selection.size
    if len(subjects) > MOST_ROWS:
        note("Only the %d largest %ss have their terms and quotes.", MOST_ROWS, kind)
    return with_means(table, selection, mean, [one.ids for one in subjects]) if mean else table


def _without(selection: Selection, column: str, title: str) -> Subject:
    having = column_values(selection.view, column).values()
    return with_value(selection.view, column, NO_VALUE, selection.members.difference(*having), title)


def _quote(selection: Selection, typical: list[tuple[str, str, set[str]]], terms: Iterable[str]) -> tuple[Any, Any]:
    """A passage and its document."""
    if not typical:
        return None, None
    name, text, _ = typical[0]
    return snippet(selection.view.tokenizer, text, set(terms)), name


def _command(selection: Selection, name: str, mean: str | None) -> str:
    return command(selection, name, *(["--mean", mean] if mean else []))
