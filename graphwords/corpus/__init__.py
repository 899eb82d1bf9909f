"""`Corpus`: every public method on a stored corpus. The work is done by the functions that each one calls.

Imports stand inside the methods, so that a command loads only the libraries that it needs.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Union

import pandas as pd

from graphwords.analytics.choices import LIMIT, WIDTH
from graphwords.analytics.conditions import Day, Where
from graphwords.analytics.selection import select
from graphwords.corpus import writing
from graphwords.corpus.store import Result, Store
from graphwords.db import Database
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.files import FilePath, check_output, expanded, protecting
from graphwords.notes import note, with_notes

if TYPE_CHECKING:
    import networkx as nx
    import polars as pl

    from graphwords.classify.classifier import GraphClassifier
    from graphwords.classify.evaluation import Evaluation
    from graphwords.graph.features import Features

Source = Union[FilePath, pd.DataFrame, "pl.DataFrame", Sequence["Source"]]
Names = str | Sequence[str]
Words = FilePath | Iterable[str]
Synonyms = FilePath | Iterable[Names] | Mapping[str, Names]
Ids = str | int | Iterable[str | int]
UNCHANGED: Any = ...  # the default of a keyword that None turns off


class Corpus:
    """The documents in a Neo4j database, with their graphs. There is a method for each command.

    `db` is a folder, which gets a managed server, or a URI; by default GRAPHWORDS_DB, or else ./graphwords.db.
    Nothing is opened until it is needed, and only `load` creates a folder. `where`, `since` and `until` select
    documents. An answer is a DataFrame, whose `attrs["notes"]` say what it rests on and what was left out.
    """

    def __init__(self, db: FilePath | None = None) -> None:
        self._store = Store(db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A managed server runs on until `stop`."""
        self._store.close()

    def stop(self) -> None:
        """Close the connection and, if this is a folder, stop its server."""
        self._store.stop()

    # Store documents

    def load(
        self, *sources: Source, dry_run: bool = False, append: bool = False, replace: bool = False,
        update: bool = False, no_split: bool = False, engine: str = "auto",
        text: Names | None = None, label: str | None = None, id: str | None = None, date: str | None = None,
        split: str | None = None, fold: str | None = None, label_separator: str | None = None,
        sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None,
        date_order: str | None = None,
        window: int | None = None, directed: bool | None = None, boundary: str | None = None,
        edge_weight: str | None = None, embeddings: FilePath | None = None, keep_case: bool | None = None,
        lowercase: bool | None = None, token_pattern: str | None = None, stop_words: Words | None = None,
        stem: bool | None = None, synonyms: Synonyms | None = None, phrases: Words | None = None,
        html: bool | None = None, strip: Names | None = None, language: Names | None = None,
        lemma: bool | None = None, strip_repeated: bool | None = None,
    ) -> pd.DataFrame:  # fmt: skip
        """Add or update documents from files, folders or DataFrames, then rank.

        The corpus remembers the column options (`text` to `date_order`) and the text options (from `window` on), and
        what a file does not mention stays as it is. `update` replaces documents even where a row shares only their
        id. Gives one row, in which read = loaded + unchanged + skipped, and loaded = added + replaced.
        """
        options = _keywords(locals())
        return with_notes(lambda: writing.load(self._store, *sources, **options))

    def demo(self) -> pd.DataFrame:
        """Load the bundled, model-written support tickets, unless they are here. No other corpus is touched."""
        return writing.demo(self._store)

    def delete(
        self, *ids: Ids, where: Where = None, since: Day = None, until: Day = None, purge: bool = False
    ) -> pd.DataFrame:
        """Delete documents by id, by a selection, or those of the ids that are in the selection.

        `purge` also writes a managed store anew, so that its files keep no trace of any text deleted so far.
        """
        return with_notes(lambda: writing.delete(self._store, ids, (where, since, until), purge))

    def matching_ids(self, *ids: Ids, where: Where = None, since: Day = None, until: Day = None) -> list[str]:
        """The ids of the stored documents that `delete` would remove, given the same arguments."""
        return writing.matching_ids(self._store, ids, (where, since, until))

    def excerpts(self, ids: Sequence[str]) -> pd.DataFrame:
        """The id, labels and start of the text of some stored documents."""
        rows = self.answer(lambda view: view.read("stored/excerpts", ids=list(ids)))
        return pd.DataFrame(rows, columns=["id", "labels", "text"])

    def drop(self) -> pd.DataFrame:
        """Remove the corpus. Other data in the database stays, and a folder's files keep no trace of the texts."""
        return writing.drop(self._store)

    def rebuild(
        self, engine: str = "auto", *,
        window: int | None = None, directed: bool | None = None, boundary: str | None = None,
        edge_weight: str | None = None, embeddings: FilePath | None = None, keep_case: bool | None = None,
        lowercase: bool | None = None, token_pattern: str | None = None, stop_words: Words | None = None,
        stem: bool | None = None, synonyms: Synonyms | None = None, phrases: Words | None = None,
        html: bool | None = None, strip: Names | None = None, language: Names | None = None,
        lemma: bool | None = None, strip_repeated: bool | None = None,
    ) -> pd.DataFrame:  # fmt: skip
        """Make the graphs again from the stored text. Text options that are not given stay as they are."""
        options = _keywords(locals())
        return with_notes(lambda: writing.rebuild(self._store, **options))

    def rank(
        self, scope: Names = "collection", centrality: Names = "pagerank", engine: str = "auto", forget: bool = False
    ) -> pd.DataFrame:
        """Compute scores, and keep them current through later changes; or with `forget`, stop keeping them."""
        return writing.rank(self._store, scope, centrality, engine, forget)

    def hide(self, *words: str | Iterable[str]) -> pd.DataFrame:
        """Leave words out of rankings. Gives the words that you have hidden or shown."""
        return with_notes(lambda: writing.hide(self._store, words, hidden=True))

    def unhide(self, *words: str | Iterable[str]) -> pd.DataFrame:
        """Show hidden words again, function words too. Gives the words that you have hidden or shown."""
        return with_notes(lambda: writing.hide(self._store, words, hidden=False))

    def stats(self) -> pd.DataFrame:
        """What is stored, in one row. Terms, edges and tokens are the collection graph's."""
        return writing.stats(self._store)

    # Ask about terms

    def terms(
        self, by: str | None = None, *, label: str | None = None, document: str | None = None,
        min_documents: int | None = None, limit: int | None = LIMIT, where: Where = None, since: Day = None,
        until: Day = None,
    ) -> pd.DataFrame:  # fmt: skip
        """The top visible terms: by PageRank in the collection or a document, by keyness in a label or a selection.

        A label is set against the rest of the selection, and a selection against the rest of the corpus.
        """
        from graphwords.analytics.terms import terms

        return self._ask(
            terms, where, since, until, label, by=by, document=document, min_documents=min_documents, limit=limit
        )

    def pairs(
        self, by: str = "llr", *, label: str | None = None, min_documents: int | None = None,
        limit: int | None = LIMIT, where: Where = None, since: Day = None, until: Day = None,
    ) -> pd.DataFrame:  # fmt: skip
        """The most strongly tied pairs of terms in their usual order, each with its commonest `wording`."""
        from graphwords.analytics.pairs import pairs

        return self._ask(pairs, where, since, until, label, by=by, min_documents=min_documents, limit=limit)

    def term(
        self, term: str, *, limit: int | None = 10, where: Where = None, since: Day = None, until: Day = None
    ) -> pd.DataFrame:
        """One row: a term's counts, its scores in the collection graph, ICW, LW, and lists of labels and neighbours.

        The labels are those where the largest share of documents has the term. `limit` bounds both lists.
        """
        from graphwords.analytics.term import term as profile

        return self._ask(profile, where, since, until, term=term, limit=limit)

    def neighbors(
        self, term: str, by: str = "llr", *, label: str | None = None, min_documents: int | None = None,
        limit: int | None = LIMIT, where: Where = None, since: Day = None, until: Day = None,
    ) -> pd.DataFrame:  # fmt: skip
        """The terms most strongly tied to one, with the `count` and the `documents` of the edge to each."""
        from graphwords.analytics.neighbors import neighbors

        return self._ask(
            neighbors, where, since, until, label, term=term, by=by, min_documents=min_documents, limit=limit
        )

    def path(
        self, source: str, target: str, *, label: str | None = None, min_documents: int | None = None,
        where: Where = None, since: Day = None, until: Day = None,
    ) -> pd.DataFrame:  # fmt: skip
        """The chain with the highest product of its edges' Jaccard scores, past no hidden term and no negator."""
        from graphwords.analytics.path import path

        return self._ask(path, where, since, until, label, source=source, target=target, min_documents=min_documents)

    def context(
        self, term: str, other: str | None = None, *, width: int = WIDTH, limit: int | None = LIMIT,
        where: Where = None, since: Day = None, until: Day = None,
    ) -> pd.DataFrame:  # fmt: skip
        """A passage for each place of a term, an edge or a `match=` query, with `width` characters on each side.

        Two plain words are an edge, which has as many as its count, and more are a phrase. Past `limit`, each document
        gives one before any gives a second.
        """
        from graphwords.analytics.context import context

        return self._ask(context, where, since, until, term=term, other=other, width=width, limit=limit)

    # Ask about groups

    def documents(
        self, where: Where = None, *, since: Day = None, until: Day = None, limit: int | None = None
    ) -> pd.DataFrame:
        """The selected documents in the order of their ids, test documents too, with labels and the other columns."""
        from graphwords.analytics.documents import documents

        return self._ask(documents, where, since, until, limit=limit)

    def duplicates(
        self, where: Where = None, *, since: Day = None, until: Day = None, limit: int | None = None
    ) -> pd.DataFrame:
        """The `limit` largest groups of equal and nearly equal texts: group, id and text. Short texts are in none."""
        from graphwords.analytics.duplicates import duplicates

        return self._ask(duplicates, where, since, until, limit=limit)

    def compare(
        self, where: Where = None, against: Where = None, *, since: Day = None, until: Day = None,
        across: str | None = None, pairs: bool = False, min_documents: int | None = None, limit: int | None = LIMIT,
    ) -> pd.DataFrame:  # fmt: skip
        """The terms, or pairs, that more of a selection's documents hold than of the rest, or of `against`.

        `against` keeps the conditions on other columns. `across` sets each of a column's values against the others.
        """
        from graphwords.analytics.compare import compare

        return self._ask(
            compare,
            where,
            since,
            until,
            against=against,
            across=across,
            pairs=pairs,
            min_documents=min_documents,
            limit=limit,
        )

    def trend(
        self, term: str | None = None, other: str | None = None, every: str | None = None, *,
        across: str | None = None, share_of: str | None = None, where: Where = None, since: Day = None,
        until: Day = None,
    ) -> pd.DataFrame:  # fmt: skip
        """For each period, the share of the selected documents that have a term or an edge, or match a query.

        With no term, it is the selection's share of all documents. `across` adds a column of shares for each value of a
        column, and `share_of` says of what: that `group`'s documents, as with a term, or the `matches`, as with none.
        `every` is week, unless the dates span years.
        """
        from graphwords.analytics.trend import trend

        return self._ask(
            trend,
            where,
            since,
            until,
            term=term,
            other=other,
            every=every,
            across=across,
            share_of=share_of,
            explain=True,
        )

    def rising(
        self, every: str | None = None, *, at: Day = None, where: Where = None, since: Day = None, until: Day = None,
        limit: int | None = LIMIT,
    ) -> pd.DataFrame:  # fmt: skip
        """What is new or surging in the last period, or in the one that holds `at`: a row for each event.

        Terms, pairs, topics and codes are set against the periods before. `every` is week, or longer if need be.
        """
        from graphwords.analytics.rising.question import rising

        return self._ask(rising, where, since, until, every=every, at=at, limit=limit)

    # Discover

    def topics(
        self, resolution: float | None = None, *, refit: bool = False, number: int | None = None,
        meaning: bool | None = None, encoder: FilePath | None = None,
        rename: tuple[int | str, str] | Mapping[int | str, str] | None = None,
        merge: str | Sequence[int | str] | None = None, split: int | str | None = None,
        across: str | None = None, shares: bool = False, mean: str | None = None, quotes: int | None = None,
        where: Where = None, since: Day = None, until: Day = None, limit: int | None = None,
    ) -> pd.DataFrame:  # fmt: skip
        """The stored topics, largest first: topic, name, terms, documents, share, quotes and quote_ids.

        The first call finds them, by `meaning` where it can, and they then stay put. `refit` or a new `resolution`
        finds them again, and those that are found again keep their numbers and names. A selection counts the same
        topics in fewer documents, but with `refit` they are found within it. `rename`, `merge` and `split` take
        numbers or names. `across` adds a column for each value of a column, or for each day, week, month, quarter or
        year; its cells count documents or, with `shares`, are the topic's share of that column's. There is one quote
        a topic by default, and none with `across`. `mean` is as in `codebook`.
        """
        from graphwords.corpus import topics

        request = topics.Request(resolution, refit, number, meaning, encoder, rename, merge, split)
        listing = {"across": across, "shares": shares, "mean": mean, "quotes": quotes, "limit": limit}
        return with_notes(lambda: topics.topics(self._store, request, (where, since, until), listing))

    def keywords(
        self, source: Source | None = None, *, document: Ids | None = None, where: Where = None, since: Day = None,
        until: Day = None, limit: int | None = 10,
        text: Names | None = None, label: str | None = None, id: str | None = None, date: str | None = None,
        split: str | None = None, fold: str | None = None, label_separator: str | None = None,
        sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None,
        date_order: str | None = None,
        window: int | None = None, directed: bool | None = None, boundary: str | None = None,
        edge_weight: str | None = None, embeddings: FilePath | None = None, keep_case: bool | None = None,
        lowercase: bool | None = None, token_pattern: str | None = None, stop_words: Words | None = None,
        stem: bool | None = None, synonyms: Synonyms | None = None, phrases: Words | None = None,
        html: bool | None = None, strip: Names | None = None, language: Names | None = None,
        lemma: bool | None = None, strip_repeated: bool | None = None,
    ) -> pd.DataFrame:  # fmt: skip
        """Up to `limit` key phrases of each document, as written: id, phrase, score.

        With a `source`, a file or a DataFrame, no database is used; the column and text options are for that.
        """
        options = _keywords(locals(), "source", "document", "where", "since", "until", "limit")
        from graphwords.analytics.keywords import stored_keywords

        if source is None:
            if given := [name for name, value in options.items() if value not in (None, ())]:
                raise InputError(f"--{given[0].replace('_', '-')} is for a FILE; the stored corpus has its settings.")
            ids = list(map(str, [document] if isinstance(document, str | int) else document or ()))
            return self._ask(stored_keywords, where, since, until, document=ids, limit=limit)
        if document is not None or where or since or until:
            raise InputError("--document, --where, --since and --until select stored documents; leave out the FILE.")
        from graphwords.corpus import learning

        return with_notes(lambda: learning.keywords(self._store, source, options, limit))

    def search(
        self, words: str | Iterable[str], *, where: Where = None, since: Day = None, until: Day = None,
        limit: int | None = 10, meaning: bool = False, encoder: Any = None,
    ) -> pd.DataFrame:  # fmt: skip
        """The documents that are most about some words: id, score, text and snippet. Test documents are found too.

        With `meaning` or an `encoder`, so are those that say it in other words.
        """
        from graphwords.analytics.search import search

        meaning = self._by_meaning(meaning, encoder)
        typed = words if isinstance(words, str) else " ".join(map(str, words))
        return self._ask(search, where, since, until, typed=typed, limit=limit, meaning=meaning, encoder=encoder)

    def similar(
        self, id: str | int, *, where: Where = None, since: Day = None, until: Day = None, limit: int | None = 10,
        meaning: bool = False, encoder: Any = None,
    ) -> pd.DataFrame:  # fmt: skip
        """The documents that are most like one: id, score, text and snippet. `meaning` is as in `search`."""
        from graphwords.analytics.search import similar

        return self._ask(similar, where, since, until, id=id, limit=limit, meaning=self._by_meaning(meaning, encoder))

    def _by_meaning(self, meaning: bool, encoder: Any) -> bool:
        """Whether a search is asked to go by meaning too. If so, the documents are encoded first."""
        from graphwords.analytics.search import has_encoder

        meaning = meaning or encoder is not None
        if meaning and self.answer(lambda view: has_encoder(view, encoder)):
            writing.keep_vectors(self._store, encoder)
        return meaning

    def cypher(
        self, query: str, params: Mapping[str, Any] | None = None, write: bool = False, **more: Any
    ) -> pd.DataFrame:
        """Run Cypher, read-only unless `write`. It sees whatever is there, even during a load."""
        columns, rows = self.database.table(query, {**(params or {}), **more}, write)
        return pd.DataFrame(rows, columns=columns)

    # Keep a codebook

    def codebook(
        self, *, across: str | None = None, shares: bool = False, mean: str | None = None, where: Where = None,
        since: Day = None, until: Day = None,
    ) -> pd.DataFrame:  # fmt: skip
        """The codes, largest first: code, documents and share. `across` and `shares` are as in `topics`.

        `mean` adds that column's mean, its 95% interval from low to high, the values behind it, and its pull on the
        overall mean. `attrs["without_code"]` counts the documents with no code.
        """
        from graphwords.analytics.codebook import codebook

        return self._ask(codebook, where, since, until, across=across, shares=shares, mean=mean)

    def codebook_add(
        self, name: str, where: Where = None, *, either: Where = None, since: Day = None, until: Day = None,
        replace: bool = False,
    ) -> pd.DataFrame:  # fmt: skip
        """Give a code to the documents that meet all of `where`, or any one of `either`, now and after every change.

        `either` alone adds rules to an existing code, and `replace` gives it new ones. Gives the codebook.
        """
        from graphwords.corpus import codebook

        return with_notes(lambda: codebook.add(self._store, name, (where, since, until), either, replace))

    def codebook_remove(self, *names: str) -> pd.DataFrame:
        """Remove codes. Gives those that are left."""
        from graphwords.corpus import codebook

        return with_notes(lambda: codebook.remove(self._store, names))

    def codebook_import(
        self, source: FilePath | pd.DataFrame, *, replace: bool = False, encoding: str | None = None,
        separator: str | None = None,
    ) -> pd.DataFrame:  # fmt: skip
        """Read a table of codes, all of them or none. `replace` also removes the codes that it lacks."""
        from graphwords.corpus import codebook

        return with_notes(lambda: codebook.import_file(self._store, source, replace, encoding, separator))

    def codebook_export(self, path: FilePath) -> pd.DataFrame:
        """Write the codes as CSV: a row for each rule, and a cell for each of its conditions."""
        from graphwords.corpus import codebook

        return with_notes(lambda: codebook.export_file(self._store, path))

    def codebook_suggest(
        self, name: str, *, meaning: bool | None = None, encoder: Any = None, limit: int | None = 20,
        where: Where = None, since: Day = None, until: Day = None,
    ) -> pd.DataFrame:  # fmt: skip
        """More words for a code: term, score, the code's word that it is like, its documents, and the new ones.

        They come from the graph and, unless `meaning` is False or there is no encoder, from the terms' vectors.
        """
        from graphwords.analytics.suggestions import suggest

        return self._ask(suggest, where, since, until, name=name, limit=limit, meaning=meaning, encoder=encoder)

    # Classify: the stored documents, or with a `source` those of files and no database

    def features(
        self, source: Source | None = None, *, scheme: str | None = None, centrality: str | None = None,
        collection_centrality: str | None = None, icw_top: str | None = None, norm: str | None = "l2",
        min_df: float | None = None, scheduler: str | None = None,
        text: Names | None = None, label: str | None = None, id: str | None = None, date: str | None = None,
        split: str | None = None, fold: str | None = None, label_separator: str | None = None,
        sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None,
        date_order: str | None = None,
        window: int | None = None, directed: bool | None = None, boundary: str | None = None,
        edge_weight: str | None = UNCHANGED, embeddings: FilePath | None = UNCHANGED, keep_case: bool | None = None,
        lowercase: bool | None = None, token_pattern: str | None = UNCHANGED, stop_words: Words | None = UNCHANGED,
        stem: bool | None = None, synonyms: Synonyms | None = UNCHANGED, phrases: Words | None = UNCHANGED,
        html: bool | None = None, strip: Names | None = UNCHANGED, language: Names | None = None,
        lemma: bool | None = None, strip_repeated: bool | None = UNCHANGED,
    ) -> "Features":  # fmt: skip
        """A matrix of weights, fitted on the documents outside the test split.

        The scheme is `tw-icw-lw` if there is a test split, else `tw-icw`, which cannot leak labels.
        With a `scheduler`, the workers of that Dask cluster read the files and do the work.
        """
        options = _keywords(locals(), "source", "scheduler")
        from graphwords.classify import cluster
        from graphwords.corpus import learning

        if scheduler:
            return cluster.features(scheduler, expanded(() if source is None else source), options)
        return learning.features(self._store, source, **options)

    def evaluate(
        self, source: Source | None = None, *, scheme: Names | None = None, classifier: Names | None = None,
        centrality: Names | None = None, collection_centrality: str | None = None, icw_top: str | None = None,
        norm: str | None = "l2", min_df: float | None = None, C: float | None = None, folds: int | None = None,
        test_from: Day = None, baseline: str | None = None, meaning: bool = False, encoder: Any = None,
        text: Names | None = None, label: str | None = None, id: str | None = None, date: str | None = None,
        split: str | None = None, fold: str | None = None, label_separator: str | None = None,
        sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None,
        date_order: str | None = None,
        window: int | Iterable[int] | None = None, directed: bool | None = None, boundary: str | None = None,
        edge_weight: str | None = UNCHANGED, embeddings: FilePath | None = UNCHANGED, keep_case: bool | None = None,
        lowercase: bool | None = None, token_pattern: str | None = UNCHANGED, stop_words: Words | None = UNCHANGED,
        stem: bool | None = None, synonyms: Synonyms | None = UNCHANGED, phrases: Words | None = UNCHANGED,
        html: bool | None = None, strip: Names | None = UNCHANGED, language: Names | None = None,
        lemma: bool | None = None, strip_repeated: bool | None = UNCHANGED,
    ) -> pd.DataFrame:  # fmt: skip
        """Each scheme's and classifier's scores beside TF-IDF's, on the same folds."""
        options = _keywords(locals())

        def scores() -> pd.DataFrame:
            evaluation = self.evaluation(**options)
            note(evaluation.protocol)
            note(evaluation.verdict)
            return evaluation.scores

        return with_notes(scores)

    def evaluation(
        self, source: Source | None = None, *, scheme: Names | None = None, classifier: Names | None = None,
        centrality: Names | None = None, collection_centrality: str | None = None, icw_top: str | None = None,
        norm: str | None = "l2", min_df: float | None = None, C: float | None = None, folds: int | None = None,
        test_from: Day = None, baseline: str | None = None, meaning: bool = False, encoder: Any = None,
        text: Names | None = None, label: str | None = None, id: str | None = None, date: str | None = None,
        split: str | None = None, fold: str | None = None, label_separator: str | None = None,
        sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None,
        date_order: str | None = None,
        window: int | Iterable[int] | None = None, directed: bool | None = None, boundary: str | None = None,
        edge_weight: str | None = UNCHANGED, embeddings: FilePath | None = UNCHANGED, keep_case: bool | None = None,
        lowercase: bool | None = None, token_pattern: str | None = UNCHANGED, stop_words: Words | None = UNCHANGED,
        stem: bool | None = None, synonyms: Synonyms | None = UNCHANGED, phrases: Words | None = UNCHANGED,
        html: bool | None = None, strip: Names | None = UNCHANGED, language: Names | None = None,
        lemma: bool | None = None, strip_repeated: bool | None = UNCHANGED,
    ) -> "Evaluation":  # fmt: skip
        """As `evaluate`, with each label's scores, the confusions, the predictions and a verdict."""
        options = _keywords(locals())
        from graphwords.corpus import learning

        return learning.evaluation(self._store, **options)

    def train(
        self, source: Source | None = None, *, no_split: bool = False, C: float = 1.0,
        class_weight: str | Mapping[Any, float] | None = None, meaning: bool = False, encoder: Any = None,
        text: Names | None = None, label: str | None = None, id: str | None = None, date: str | None = None,
        split: str | None = None, fold: str | None = None, label_separator: str | None = None,
        sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None,
        date_order: str | None = None,
        window: int | None = None, directed: bool | None = None, boundary: str | None = None,
        edge_weight: str | None = UNCHANGED, embeddings: FilePath | None = UNCHANGED, keep_case: bool | None = None,
        lowercase: bool | None = None, token_pattern: str | None = UNCHANGED, stop_words: Words | None = UNCHANGED,
        stem: bool | None = None, synonyms: Synonyms | None = UNCHANGED, phrases: Words | None = UNCHANGED,
        html: bool | None = None, strip: Names | None = UNCHANGED, language: Names | None = None,
        lemma: bool | None = None, strip_repeated: bool | None = UNCHANGED,
    ) -> "GraphClassifier":  # fmt: skip
        """A classifier fitted on the labelled documents outside the test split, or with `no_split` on all of them."""
        options = _keywords(locals())
        from graphwords.corpus import learning

        return learning.train(self._store, **options)

    def review(
        self, source: Source | None = None, *, unlabelled: bool = False, meaning: bool = False, encoder: Any = None,
        limit: int | None = None, where: Where = None, since: Day = None, until: Day = None,
        text: Names | None = None, label: str | None = None, id: str | None = None, date: str | None = None,
        split: str | None = None, fold: str | None = None, label_separator: str | None = None,
        sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None,
        date_order: str | None = None,
        window: int | None = None, directed: bool | None = None, boundary: str | None = None,
        edge_weight: str | None = UNCHANGED, embeddings: FilePath | None = UNCHANGED, keep_case: bool | None = None,
        lowercase: bool | None = None, token_pattern: str | None = UNCHANGED, stop_words: Words | None = UNCHANGED,
        stem: bool | None = None, synonyms: Synonyms | None = UNCHANGED, phrases: Words | None = UNCHANGED,
        html: bool | None = None, strip: Names | None = UNCHANGED, language: Names | None = None,
        lemma: bool | None = None, strip_repeated: bool | None = UNCHANGED,
    ) -> pd.DataFrame:  # fmt: skip
        """Labels that are likely wrong, likeliest first: id, label, suggested, confidence and text.

        With `unlabelled`, the documents to label next, 50 by default. A selection narrows the rows, and not what is
        learned from. Given the table with its `label` column corrected, `load` changes only labels.
        """
        options = _keywords(locals(), "where", "since", "until")
        from graphwords.corpus.review import review

        return with_notes(lambda: review(self._store, (where, since, until), **options))

    def predict(
        self, model: "FilePath | GraphClassifier", source: Source, *, min_confidence: float = 0.0, keep: Names = (),
        scheduler: str | None = None, encoder: Any = None,
        text: Names | None = None, label: str | None = None, id: str | None = None, date: str | None = None,
        split: str | None = None, fold: str | None = None, label_separator: str | None = None,
        sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None,
        date_order: str | None = None,
    ) -> pd.DataFrame:  # fmt: skip
        """Each document's id, label, confidence and reasons, then the input columns to `keep`, or with "*" all.

        The text comes from the columns that the model was trained on, unless `text` names others.
        """
        columns = _keywords(locals(), "model", "source", "min_confidence", "keep", "scheduler", "encoder")
        from graphwords.classify.classifier import GraphClassifier
        from graphwords.classify.predicting import predictions
        from graphwords.readers import ReadOptions

        def table() -> pd.DataFrame:
            classifier = model if isinstance(model, GraphClassifier) else GraphClassifier.load(model, encoder)
            kept, reading = [keep] if isinstance(keep, str) else keep, ReadOptions(**columns)
            with predictions(classifier, source, min_confidence, kept, scheduler, reading) as (names, batches):
                return pd.DataFrame([row for rows in batches for row in rows], columns=names)

        return with_notes(table)

    # Show and hand on

    def dashboard(self, folder: FilePath | None = None) -> pd.DataFrame:
        """Get the corpus ready for Neo4j Browser, and say where to go; topics are found if none are kept.

        A managed server serves the guide at `browser`. For any other server, or with `folder`, the guide's queries
        and style are written as files to import.
        """
        from graphwords.pages.dashboard import prepare

        self._keep_topics()
        writing.keep_dictionary(self._store)
        with protecting(self._store.inputs):
            return self.answer(lambda view: pd.DataFrame([prepare(view, None if folder is None else Path(folder))]))

    def report(
        self, path: FilePath = "report.html", title: str | None = None, where: Where = None, since: Day = None,
        until: Day = None, *, across: str | None = None, mean: str | None = None, every: str | None = None,
    ) -> pd.DataFrame:  # fmt: skip
        """Write one offline HTML page of findings on the corpus or a selection; topics are found if none are kept.

        Its topics, codes and labels are broken down `across` a column, with the `mean` of a column, and drawn over
        time by `every` day, week, month, quarter or year.
        """
        from graphwords.pages.report import check_options, write_report

        with protecting(self._store.inputs):
            target = check_output(path, ".html", ".htm")
            self.answer(lambda view: check_options(view, across, mean, every))
            self._keep_topics()
            options = {"title": title, "across": across, "mean": mean, "every": every}
            return self._ask(write_report, where, since, until, path=target, **options)

    def export(
        self, path: FilePath, *, document: str | None = None, label: str | None = None, where: Where = None,
        since: Day = None, until: Day = None, limit: int | None = None, visible: bool = False, topics: bool = False,
    ) -> pd.DataFrame:  # fmt: skip
        """Write the graph that `to_networkx` gives for these options, as GraphML or CSV.

        `X.csv` takes the edges, and `X.nodes.csv` the nodes. A node's `id` is its term, and `label` the word to show.
        """
        from graphwords.pages.export import WRITERS, chosen_graph, write_graph

        with protecting(self._store.inputs):
            target = check_output(path, *WRITERS)
            if topics:
                self._keep_topics()
            return self._ask(
                lambda selection: write_graph(chosen_graph(selection, document, label, limit, visible, topics), target),
                where,
                since,
                until,
            )

    def to_networkx(
        self, document: str | None = None, label: str | None = None, where: Where = None, since: Day = None,
        until: Day = None, *, limit: int | None = None, visible: bool = False, topics: bool = False,
    ) -> "nx.Graph":  # fmt: skip
        """The graph of a document, a label, a selection or else the collection, with its stored properties.

        Nodes are the terms' texts. A selection's graph is the union of its documents' graphs, with counts and degrees.
        `topics` takes the network behind the topics instead. `visible` leaves hidden terms out, and `limit` keeps
        only that many of the strongest edges; neither changes the nodes' properties.
        """
        from graphwords.pages.export import chosen_graph

        if topics:
            self._keep_topics()
        graph = self._ask(
            lambda selection: chosen_graph(selection, document, label, limit, visible, topics), where, since, until
        )
        return graph.to_networkx()

    # Below the commands

    @property
    def database(self) -> Database:
        """The open connection."""
        return self._store.database

    def answer(self, question: Callable[[View], Result]) -> Result:
        """Ask a question of the whole, ranked corpus, and again if a write came in between."""
        return self._store.answer(question)

    def changing(self, engine: str = "auto") -> AbstractContextManager[View]:
        """Be the only writer of the corpus. What a write leaves out of date is computed on the way out."""
        return self._store.changing(engine)

    def _keep_topics(self) -> None:
        from graphwords.corpus.topics import keep_network

        keep_network(self._store)

    def _ask(
        self, question: Callable[..., Result], where: Where, since: Day, until: Day, label: str | None = None, /,
        **options: Any,
    ) -> Result:  # fmt: skip
        """Put a question to a `Selection`."""
        return self.answer(lambda view: question(select(view, where, since, until, label), **options))


def _keywords(arguments: dict[str, Any], *others: str) -> dict[str, Any]:
    """A method's keywords, from its `locals()` on entry: all but `others`, and those left `UNCHANGED`."""
    left_out = ("self", "sources", *others)
    return {name: value for name, value in arguments.items() if name not in left_out and value is not UNCHANGED}
