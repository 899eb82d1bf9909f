"""Fair samples of the documents behind the page's counts, as passages."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from hashlib import blake2b
from heapq import nsmallest
from itertools import pairwise
from math import fsum
from typing import Any

from graphwords.analytics.context import Reading, readings
from graphwords.analytics.lookup import hidden_terms, stored_terms, texts_of
from graphwords.analytics.selection import Selection, select
from graphwords.analytics.wording import counted
from graphwords.pages.report.subjects import Subject, listing
from graphwords.settings import COLUMN_BREAK

_MOST = {True: 10, False: 4}  # passages for a main count, and for a column of a chart or a cell
_BUDGET = {True: 4_000, False: 3_000}  # passages for all the counts of each kind, though each gets one
_CANDIDATES = 50
_OPENING = 1_000  # characters
_WHOLE = 280
_SIDE = 100


class Samples:
    """A sample is the documents whose ids have the lowest hashes: fair, the same on every run, and shared by counts."""

    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self._lots = {name: blake2b(name.encode(), digest_size=8).digest() for name in selection.members}
        self._numbers: dict[Subject, int] = {}
        self._main: set[Subject] = set()

    def drawn(self, ids: Iterable[str], size: int) -> list[str]:
        return nsmallest(size, ids, key=self._lots.__getitem__)

    def number(self, subject: Subject, is_main: bool = True) -> int:
        """Have a sample in `data`, and give its place there."""
        self._main.update([subject] * is_main)
        return self._numbers.setdefault(subject, len(self._numbers))

    def by_typicality(self, ids: Iterable[str]) -> list[tuple[str, str, set[str]]]:
        """A sample's ids, texts and visible terms. First comes the one with most of the terms that set them apart."""
        view, names = self.selection.view, self.drawn(ids, _CANDIDATES)
        texts, hidden = texts_of(view, names), {*hidden_terms(view)}
        held = [set(view.tokenizer.terms(text[:_OPENING])) - hidden for text in texts]
        uses = Counter(term for terms in held for term in terms)
        size, everywhere = select(view).size or 1, stored_terms(view, (term for term in uses if uses[term] > 1))
        gains = {term: (uses[term] - 1) / len(names) - own.documents / size for term, own in everywhere.items()}
        found = zip(names, texts, held, strict=True)
        return sorted(found, key=lambda one: -fsum(gains.get(term, 0) for term in one[2]) / (len(one[2]) + 10) ** 0.5)

    def data(self) -> dict[str, Any]:
        """`samples`, each a title, a note, a command and rows of `passages`; each of those an id and pieces of text."""
        kinds = Counter(subject in self._main for subject in self._numbers)
        sizes = {kind: max(min(_MOST[kind], _BUDGET[kind] // number), 1) for kind, number in kinds.items()}
        rows: dict[tuple[str, frozenset[str]], int] = {}
        samples, wanted = [], defaultdict(list)
        for subject in self._numbers:
            names = self.drawn(subject.ids, sizes[subject in self._main])
            total = counted(len(subject.ids))
            note = f"A random {len(names)} of {total}." if len(names) < len(subject.ids) else f"{total} in all."
            shown = [rows.setdefault((name, subject.terms), len(rows)) for name in names]
            samples.append([subject.title, f"{note} {subject.remark}".strip(), listing(self.selection, subject), shown])
        for name, terms in rows:
            wanted[name].append(terms)
        passages = {
            (name, terms): [name, *pieces(reading, terms)]
            for name, reading in readings(self.selection.view, list(wanted))
            for terms in wanted[name]
        }
        return {"samples": samples, "passages": [passages[key] for key in rows]}


def pieces(reading: Reading, terms: Collection[str]) -> list[str]:
    """Text and matches in turn. A long text is cut to the first place of a term, or to where two are closest."""
    text, spans = reading
    found = [span for span in spans if span.term in terms]
    meetings = [(one, other) for one, other in pairwise(found) if one.term != other.term]
    anchors = min(meetings, key=lambda pair: pair[1].start - pair[0].end, default=found[:1])
    if len(text) <= _WHOLE or not anchors:
        stretches = [(0, _WHOLE)]
    elif anchors[-1].start - anchors[0].end > _SIDE:
        stretches = [(span.start - _SIDE // 2, span.end + _SIDE // 2) for span in anchors]
    else:
        stretches = [(anchors[0].start - _SIDE, anchors[-1].end + _SIDE)]
    parts, end = [""], 0
    for low, high in stretches:
        inside = [span for span in spans if low <= span.start and span.end <= high]
        start = inside[0].start if low > 0 else 0
        parts[-1] += " … " * (start > end)
        end = len(text) if high >= len(text) else inside[-1].end if inside else high
        for span in inside:
            if span.term in terms and span.start >= start:
                parts[-1] += text[start : span.start]
                parts += [text[span.start : span.end], ""]
                start = span.end
        parts[-1] += text[start:end]
    parts[-1] += " …" * (end < len(text))
    parts[0] = parts[0].lstrip(COLUMN_BREAK)
    parts[-1] = parts[-1].rstrip(COLUMN_BREAK)
    return [part.replace(COLUMN_BREAK, " | ") for part in parts]
