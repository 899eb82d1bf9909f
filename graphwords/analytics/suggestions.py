"""More words for a code: those that keep the same company in the graph as its own, or that mean the same."""

import re
from fnmatch import filter as fitting
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from graphwords.analytics.columns import CODE, column_values, find_code
from graphwords.analytics.counts import counts_in
from graphwords.analytics.rankings import best, check_positive, words
from graphwords.analytics.selection import Selection
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.loader.codes import Code, kept_codes
from graphwords.notes import note
from graphwords.statistics import signed_g2

_MOST_TERMS = 10_000
_KEY_TERMS = 5  # that stand for a code with no words of its own
_MOST_SEEDS = 50
_COLUMNS = ("term", "score", "like", "documents", "new")


def suggest(
    selection: Selection, name: str, *, limit: int | None, meaning: bool | None = None, encoder: Any = None
) -> pd.DataFrame:
    """Words that would add documents to a code, the likeliest first; see `Corpus.codebook_suggest`."""
    view = selection.view
    check_positive(limit=limit)
    if meaning is False and encoder is not None:
        raise InputError("--encoder suggests words by meaning and --no-meaning without it; choose one.")
    name = find_code(view, str(name))
    code = next(code for code in kept_codes(view.manifest) if code.name == name)
    members = selection.members.intersection(column_values(view, CODE).get(name, ()))
    if not members:
        raise InputError(f"No document has the code {name!r}, so there is nothing to go by; give it a word first.")
    overall = counts_in(view, selection.members, "terms")["documents"]
    inside = counts_in(view, members, "terms")["documents"].reindex(overall.index, fill_value=0)
    keyness = pd.DataFrame({"score": signed_g2(inside, overall, len(members), selection.size)}, overall.index)
    seeds = _seeds(view, code, best(keyness[keyness["score"] > 0], None).index.tolist())
    outside = overall[(overall > inside) & (overall > 1)].drop(seeds, errors="ignore")
    terms = best(outside.to_frame("score"), _MOST_TERMS).index.tolist()
    if not seeds or not terms:
        note("No word that two documents share would add to the code %r.", name)
        return pd.DataFrame(columns=_COLUMNS)
    shown = dict(zip(seeds + terms, words(view, seeds + terms), strict=True))
    alike = _by_company(view, selection, terms, seeds)
    vectors = None if meaning is False else _vectors(view, list(shown.values()), meaning, encoder)
    if vectors is not None:
        alike = (alike + vectors[len(seeds) :] @ vectors[: len(seeds)].T) / 2
    # A rare word of the code, as one that a wildcard took in by chance, says less of it than a common one.
    sizes = np.log1p(inside[seeds].to_numpy())
    alike = alike * (sizes / sizes.max())
    rows = pd.DataFrame({"score": alike.max(axis=1), "like": [shown[seeds[at]] for at in alike.argmax(axis=1)]}, terms)
    rows = best(rows[rows["score"] > 0], limit)
    basis = "the graph" if vectors is None else "the graph and by meaning"
    selection.report()
    note("Words like %s, from %s. `new` counts the documents that each would add.", _listed(seeds, shown), basis)
    rows = rows.assign(term=[shown[term] for term in rows.index], documents=overall, new=overall - inside)
    return rows[list(_COLUMNS)].reset_index(drop=True)


def _listed(seeds: list[str], shown: dict[str, str]) -> str:
    return ", ".join(shown[seed] for seed in seeds[:_KEY_TERMS]) + " and others" * (len(seeds) > _KEY_TERMS)


def _seeds(view: View, code: Code, leaning: list[str]) -> list[str]:
    """The words of a code's rules among those `leaning` to its documents, which leaves out any that it excludes."""
    return rule_terms(view, code, leaning)[:_MOST_SEEDS] or leaning[:_KEY_TERMS]


def rule_terms(view: View, code: Code, among: list[str]) -> list[str]:
    """Those of some terms that a code's rules name, or that fit their wildcards."""
    typed = " ".join(clause.typed.partition("=")[2] for clause in code.clauses if clause.built_in in ("has", "match"))
    named = set(view.tokenizer.terms(typed))
    for pattern in re.findall(r"[\w*?]*[*?][\w*?]*", typed):
        named.update(fitting(among, pattern.lower() if view.settings.lowercase else pattern))
    return [term for term in among if term in named]


def _by_company(view: View, selection: Selection, terms: list[str], seeds: list[str]) -> np.ndarray:
    """For each term and seed, the cosine of their edges' positive pointwise mutual information."""
    pairs = counts_in(view, selection.members, "pairs")["documents"]
    ends = [pairs.index.get_level_values(end) for end in (0, 1)]
    known = pd.Index(seeds + terms).append(ends).unique()
    places = tuple(known.get_indexer(end) for end in ends)
    edges = sparse.csr_array((pairs.to_numpy(float), places), (len(known), len(known)))
    edges = (edges + edges.T).tocoo()
    sums = edges.sum(axis=1)
    smoothed = sums**0.75  # so that a rare neighbour does not outweigh the common ones
    gain = np.log(edges.data * smoothed.sum() / (sums[edges.row] * smoothed[edges.col]))
    edges.data = np.maximum(gain, 0) * np.log1p(edges.data)
    rows = edges.tocsr()[: len(seeds) + len(terms)]
    lengths = np.sqrt((rows * rows).sum(axis=1)).clip(1e-12)
    return (rows[len(seeds) :] @ rows[: len(seeds)].T).toarray() / np.outer(
        lengths[len(seeds) :], lengths[: len(seeds)]
    )


def _vectors(view: View, shown: list[str], meaning: bool | None, encoder: Any) -> np.ndarray | None:
    from graphwords.meaning import DEFAULT_MODEL, EncoderUnavailableError
    from graphwords.vectors import choose_encoder

    is_asked = meaning or encoder is not None
    if not is_asked and view.manifest.encoder in (None, DEFAULT_MODEL) and view.settings.language != "english":
        note("The default encoder knows only English; --encoder takes another.")
        return None
    try:
        return choose_encoder(view, encoder).encode(shown)
    except EncoderUnavailableError as error:
        if is_asked:
            raise
        note("%s", error)
        return None
