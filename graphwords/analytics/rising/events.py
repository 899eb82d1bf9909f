"""From texts, days and columns to the events of the last period."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from graphwords.analytics.columns import period_name, period_number
from graphwords.analytics.rising.folding import fold
from graphwords.analytics.rising.periods import day_in_period
from graphwords.analytics.rising.sources import Groups, Source, changing_sources
from graphwords.analytics.rising.subjects import FEWEST_DOCUMENTS, holding, terms_and_pairs
from graphwords.analytics.rising.surges import LEAD, surges, tail
from graphwords.analytics.wording import counted
from graphwords.notes import note
from graphwords.statistics import SIGNIFICANCE, signed_g2
from graphwords.text import BREAK, Tokenizer, Tokens
from graphwords.text.copies import first_equals
from graphwords.threads import together

COLUMNS = {
    "subject": str, "kind": str, "documents": int, "expected": float, "q_value": float, "significant": bool,
    "onset": str, "quote": str, "related": object, "row": int,
}  # fmt: skip
_KINDS = ("code", "topic", "pair", "term")  # among equals, the first says most
_MOST_LEADS = 200
_MOST_RELATED = 8
_QUOTE = 200  # characters


def find_events(
    texts: Sequence[str], days: Sequence[str], every: str, tokenizer: Tokenizer, hidden: Collection[str], *,
    columns: Mapping[str, Groups] | None = None, themes: Mapping[str, Groups] | None = None,
    spell: Callable[[list[str]], list[str]] = list, limit: int | None = None, tokens: Tokens | None = None,
) -> pd.DataFrame:  # fmt: skip
    """What rose in the last of two or more periods, the surest first. `row` is the quoted text's.

    `days` are ISO 8601 dates. `themes` has the groups of `topic` and `code`, and `spell` turns stems into words.
    `tokens` are the texts', if the caller has them. `attrs` has `every`, the last `period`, and each row's `terms`.
    """
    day_of, distinct = pd.factorize(np.array(days, object))
    numbers, places = np.unique([period_number(day, every) for day in distinct], return_inverse=True)
    periods, last = places[day_of], len(numbers) - 1
    tokens = tokenizer.encode(texts) if tokens is None else tokens
    is_shown = ~pd.Index(tokens.terms, dtype=object).isin(hidden)
    (matrix, ends), firsts = together(
        partial(terms_and_pairs, tokens, is_shown, tokenizer.settings.window),
        partial(first_equals, texts, tokens, periods),
    )
    named = [(kind, name, rows) for kind, groups in (themes or {}).items() for name, rows in groups.items()]
    matrix = sparse.vstack([matrix, *(holding(rows, 0 * rows, (1, len(texts))) for *_, rows in named)], format="csr")

    def terms(subject: int) -> list[str]:
        return [tokens.terms[end] for end in ends[subject].tolist() if end != BREAK] if subject < len(ends) else []

    def kind(subject: int) -> str:
        if subject >= len(ends):
            return named[subject - len(ends)][0]
        return "term" if ends[subject, 1] == BREAK else "pair"

    def name(subject: int) -> str:
        return named[subject - len(ends)][1] if subject >= len(ends) else " ".join(spell(terms(subject)))

    is_counted, cohorts = firsts == np.arange(len(texts)), np.zeros(len(texts), int)
    if repeats := int((~is_counted & (periods == last)).sum()):
        note("Not counted, for repeating another text of this %s: %s.", every, counted(repeats))
    for source in changing_sources(columns or {}, periods):
        if source.start is None:
            is_counted[source.rows] = False
            note("The source %s has stopped, so its documents are left out.", source.name)
            continue
        cohorts[source.rows] = np.maximum(cohorts[source.rows], source.start)
        words = ", ".join(map(name, _telling(matrix[: len(tokens.terms)], source)))
        outcome = "have no past to rise from, and are left out" if source.start == last else "are set against its own"
        note(
            "The source %s started in %s. Its %s %s.%s", source.name, period_name(int(numbers[source.start]), every),
            counted(int((periods[source.rows] == last).sum())), outcome, f" Its words: {words}." * bool(words),
        )  # fmt: skip
    is_counted &= cohorts < last
    scanned = np.flatnonzero(is_counted & (periods == last))

    totals = matrix @ is_counted
    subjects = np.flatnonzero(matrix @ (is_counted & (periods == last)) >= FEWEST_DOCUMENTS)
    cohorts = np.unique(cohorts, return_inverse=True)[1]
    shape, kept = (cohorts.max() + 1, last + 1), np.flatnonzero(is_counted)
    cells = holding(kept, (cohorts * (last + 1) + periods)[kept], (shape[0] * shape[1], len(texts)))
    sizes, tested = cells.sum(axis=1).reshape(shape), matrix[subjects]
    held = np.bincount(matrix[: len(tokens.terms)].indices, minlength=len(texts))
    lengths = np.bincount(periods, held * is_counted) / np.maximum(sizes.sum(axis=0), 1)
    offsets = np.array([day_in_period(day, every) for day in distinct])[day_of]
    is_earlier = is_counted & (periods < last)
    floor = _on_like_days(tested, is_earlier, offsets <= offsets[periods == last].max()) * len(scanned)
    counts = (tested @ cells.T).toarray().reshape(len(subjects), *shape)
    table = surges(counts, sizes, lengths, floor, int((totals >= FEWEST_DOCUMENTS).sum()))

    now = tested[:, scanned]
    raised = table[table["p"] <= LEAD]
    kinds = [np.where(ends[:, 1] == BREAK, _KINDS.index("term"), _KINDS.index("pair"))]
    kinds += [np.array([_KINDS.index(own)]) for own, *_ in named]
    ties = np.column_stack([np.concatenate(kinds), np.pad(ends, ((0, len(named)), (0, 0)))])[subjects[raised.index]]
    order = raised.index[np.lexsort((*ties.T[::-1], raised["p"]))].tolist()
    order = order[: np.count_nonzero(raised["q_value"] <= SIGNIFICANCE) + _MOST_LEADS]
    rows, subjects_terms = [], []
    for members in fold(table, now, order, limit + _MOST_LEADS if limit else len(order))[:limit]:
        lead, subject = table.loc[members[0]], subjects[members[0]]
        holders = now[[members[0]]].indices
        typical = now[members].sum(axis=0)[holders] / np.sqrt(held[scanned[holders]] + 10)
        row = scanned[holders[typical.argmax()]]
        said = set(terms(subject))
        related: list[str] = []
        for other in sorted(subjects[members[1:]], key=lambda other: other < len(ends)):
            if len(related) < _MOST_RELATED and not (terms(other) and said.issuperset(terms(other))):
                related.append(name(other) if terms(other) else f"{kind(other)}={name(other)}")
                said.update(terms(other))
        quote = _quote(tokenizer, texts[row], terms(subject) or said)
        onset, q = period_name(int(numbers[lead["onset"]]), every), lead["q_value"]
        sized = lead["documents"], round(lead["expected"], 2)
        rows.append((name(subject), kind(subject), *sized, q, q <= SIGNIFICANCE, onset, quote, related, row))
        subjects_terms.append(terms(subject))
    events = pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)
    events.attrs = {"every": every, "period": period_name(int(numbers[last]), every), "terms": subjects_terms}
    return events


def _telling(terms: sparse.csr_array, source: Source) -> np.ndarray:
    """The few terms that most set a source apart."""
    size = terms.shape[1]
    inside = terms @ np.bincount(source.rows, minlength=size)
    scores = signed_g2(inside, terms.sum(axis=1), len(source.rows), size)
    top = np.argsort(-scores, kind="stable")[:5]
    return top[scores[top] > 20]


def _on_like_days(matrix: sparse.csr_array, is_earlier: np.ndarray, is_like: np.ndarray) -> np.ndarray:
    """A subject's share on the days that an unfinished period has had, where that is clearly more than on the rest."""
    like, other = is_earlier & is_like, is_earlier & ~is_like
    if not (like.any() and other.any()):
        return np.zeros(matrix.shape[0])
    count, weight = matrix @ like, like.sum() / other.sum()
    return np.where(tail(count, matrix @ other * weight, weight) <= LEAD, count / like.sum(), 0)


def _quote(tokenizer: Tokenizer, text: str, terms: Collection[str]) -> str:
    """A short text whole, or the passage with most of the terms."""
    shown, spans = tokenizer.spans(text)
    found = [span for span in spans if span.term in terms][:100]
    near = [len({other.term for other in found if 0 <= other.start - span.start < _QUOTE // 4}) for span in found]
    middle = found[near.index(max(near))].start if found else 0
    start = max(min(middle - _QUOTE // 3, len(shown) - _QUOTE), 0)
    start = shown.find(" ", start, middle) + 1 or start if start else 0
    end = start + _QUOTE
    end = max(shown.rfind(" ", start, end), end - 20) if end < len(shown) else len(shown)
    return "…" * bool(start) + " ".join(shown[start:end].split()) + "…" * (end < len(shown))
