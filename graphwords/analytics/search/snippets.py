"""The short passage of a text that shows most of some terms."""

from collections import Counter
from collections.abc import Collection

from graphwords.settings import COLUMN_BREAK
from graphwords.text import Span, Tokenizer

WIDTH = 160
_LEAD = 40
_CHARACTERS_READ = (4_000, 40_000, 400_000)  # a long text is read only as far as it takes to find a term


def snippet(tokenizer: Tokenizer, text: str, terms: Collection[str]) -> str:
    """One line of about `WIDTH` characters, with … where the text goes on."""
    for size in _CHARACTERS_READ:
        shown, spans = tokenizer.spans(text[:size])
        matches = [span for span in spans if span.term in terms]
        if len(text) <= size or (matches and matches[0].end < len(shown) - WIDTH):
            break
    start, end = 0, len(shown)
    if end > WIDTH:
        first, last = _densest(matches)
        earliest = min(max(first - _LEAD, last - WIDTH), end - WIDTH)
        if last > WIDTH:
            start = next(span.start for span in spans if span.start >= min(earliest, first))
        if end > start + WIDTH:
            end = max((span.end for span in spans if start < span.end <= start + WIDTH), default=start + WIDTH)
    columns = (" ".join(column.split()) for column in shown[start:end].split(COLUMN_BREAK))
    return "…" * (start > 0) + " | ".join(filter(None, columns)) + "…" * bool(shown[end:].strip())


def _densest(matches: list[Span]) -> tuple[int, int]:
    """Where the first stretch with the most distinct terms starts and ends."""
    best, most, left, inside = (0, 0), 0, 0, Counter[str | None]()
    for right, match in enumerate(matches):
        inside[match.term] += 1
        while left < right and match.end - matches[left].start > WIDTH - _LEAD:
            inside -= Counter([matches[left].term])
            left += 1
        if len(inside) > most:
            best, most = (matches[left].start, match.end), len(inside)
    return best
