"""Finding and removing text that many documents repeat: signatures, disclaimers and quoted replies.

Passages are compared word by word, so line breaks and punctuation make no difference. docs/store.md has the rules.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from graphwords.languages import negators, verdict_words
from graphwords.settings import COLUMN_BREAK

QUOTES = ">"  # among the passages, it stands for every quoted reply
_RUN = 8  # this many words in a row are not repeated by chance
_SHORT_SHARE = 0.05  # of the documents, for a shorter passage
_OWN_WORDS = 2  # a document with fewer besides a passage is a copy of it
_MOST_PASSAGES = 1_000
_ENDS = 5_000  # characters at each end of a long text in which passages are looked for

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[{_UNSPACED}]")
# About a word's worth of characters.
_WORD_WORTH = re.compile(rf"[^\W_{_UNSPACED}]+|[\u0e00-\u0e7f]{{1,4}}|[\u3040-\u30ff]{{1,3}}|[\u3400-\u9fff]{{1,2}}")
_LINE_END = re.compile(r"[^\w\n]*(?:\n|\Z)")
_VARIABLE = re.compile(r"https?://\S+|@\w+|\d+")
_MARK = r"(?:>|&gt;)(?![\d=.:_<])"
_QUOTED_LINE = re.compile(rf"^[ \t]*{_MARK}.*", re.MULTILINE)
_GAP = r"(?:(?!\b(?:On|Am|Le|El|Op) |[.!?] [A-Z][a-z]+ [a-z])[^>\x1e]|(?<=\S)>){1,200}?"
_INTRODUCTION = re.compile(
    rf"\b(?:On {_GAP}\bwrote|In article {_GAP}\bwrites|Am {_GAP}\bschrieb[^:\n]{{0,100}}|Le {_GAP}\ba écrit"
    rf"|El {_GAP}\bescribió|Op {_GAP}\bschreef[^:\n]{{0,100}}) ?:"
    rf"|(?m:^[^\n>]{{0,100}}(?:>[^\n>]{{0,60}})? (?:writes|wrote):(?=\s*\n[ \t]*{_MARK}))"
    r"|(?<!-)-{2,} ?(?i:original message|ursprüngliche nachricht) ?-{2,}"
    r"|[\n_]\r?\n(?:From|Von): [^\n]{1,200}\n(?:Sent|Gesendet): [^\n]{1,100}"
)
_INTRODUCING = re.compile(r"wrote|writes|schrieb|écrit|escribió|schreef|-- ?[OoUu]|\nSent: |\nGesendet: ")
_IS_HEADER = re.compile(r"\d:\d\d|\d{4}|\d/\d\d?/\d|@|^--")
_IS_TOLD = re.compile(r"\b(?:I|we|you|they|he|she|(?:your|their|the) [a-z]+) wrote|schrieb(?:en)? (?:ich|wir|Sie)\b")
_NEXT_MARK = re.compile(rf"\s*{_MARK}.*")


def without_repeated(text: str, passages: tuple[str, ...]) -> str:
    """One column's text less the passages. If no word would be left, it stays as it is."""
    if QUOTES in passages:
        text = _unless_empty(without_quotes(text), text)
    runs, short = _matchers(passages)
    text = _unless_empty(_without_runs(text, runs), text)
    return _unless_empty(short.sub("\n", text), text) if short else text


def without_quotes(text: str) -> str:
    kept, start = [], 0
    for found in _INTRODUCTION.finditer(text) if _INTRODUCING.search(text) else ():
        if found.start() < start:
            continue
        marked = _NEXT_MARK.match(text, found.end())
        if marked or (_IS_HEADER.search(found[0]) and not _IS_TOLD.search(found[0])):
            kept.append(text[start : found.start()])
            # With no marks, all that follows a mail's header is the earlier mail.
            start = marked.end() if marked else len(text)
    text = "\n".join([*kept, text[start:]])
    return _QUOTED_LINE.sub("", text) if ">" in text or "&gt;" in text else text


def find_repeated(texts: Sequence[str], least_share: float) -> list[str]:
    """The passages that at least a share of the different texts hold, the commonest first."""
    columns = [[_ends(without_quotes(column)) for column in text.split(COLUMN_BREAK)] for text in texts]
    # Copies, also those that differ in a link, a handle or a number, count once.
    documents = list({_key(_VARIABLE.sub(" ", " ".join(parts))): parts for parts in columns}.values())
    fewest = min(5, max(3, len(documents) // 2))
    whole = Counter(map(_key, chain.from_iterable(columns)))

    def kept(counts: Counter[str]) -> list[str]:
        # What many people gave as their whole answer is an answer, also where others add to it.
        return [passage for passage, count in counts.most_common() if 4 * whole[_key(passage)] < count]

    long = kept(_long_passages(documents, max(fewest, least_share * len(documents))))[:_MOST_PASSAGES]
    runs = _matchers(tuple(long))[0]
    rest = [[_without_runs(column, runs) for column in parts] for parts in documents]
    return long + kept(_short_passages(rest, max(fewest, _SHORT_SHARE * len(documents))))


def still_held(passages: tuple[str, ...], texts: Sequence[str]) -> tuple[str, ...]:
    """The passages that some text holds whole."""
    everything = "\n".join(f" {_key(without_quotes(part))} " for text in texts for part in text.split(COLUMN_BREAK))
    return tuple(passage for passage in passages if passage == QUOTES or f" {_key(passage)} " in everything)


def _long_passages(documents: list[list[str]], least: float) -> Counter[str]:
    columns = [(owner, column, _words(column)) for owner, parts in enumerate(documents) for column in parts]
    hashes = [np.fromiter(map(hash, _runs(words)), np.int64) for _, _, words in columns]
    sizes = list(map(len, hashes))
    if not sum(sizes):
        return Counter()
    distinct, ids = np.unique(np.concatenate(hashes), return_inverse=True)
    held = np.sort(np.repeat([owner for owner, _, _ in columns], sizes) * len(distinct) + ids)
    holders = np.bincount(held[np.diff(held, prepend=-1) > 0] % len(distinct))[ids]
    found: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for (_, column, words), counts in zip(columns, np.split(holders, np.cumsum(sizes)[:-1]), strict=True):
        if counts.max(initial=0) < least:
            continue
        # A run that reaches from a signature into the words before it is far rarer than the signature.
        nearby = sliding_window_view(np.pad(counts, _RUN - 1), 2 * _RUN - 1).max(axis=1)
        is_common = (counts >= least) & (counts > 0.6 * nearby)
        places = [match.span() for match in _WORD.finditer(column)]
        for first, end in np.flatnonzero(np.diff(is_common, prepend=False, append=False)).reshape(-1, 2).tolist():
            start, stop = places[first][0], places[end + _RUN - 2][1]
            own = _words(_VARIABLE.sub(" ", f"{column[:start]} {column[stop:]}"))
            if len(own) >= _OWN_WORDS and _is_passage(column, start, stop):
                key = " ".join(words[first : end + _RUN - 1])
                found[spelling.setdefault(key, " ".join(column[start:stop].split()))] += 1
    support = Counter[tuple[str, ...]]()
    for passage, count in found.items():
        support.update(dict.fromkeys(_runs(_words(passage)), count))
    chosen: Counter[str] = Counter()
    for passage, _ in found.most_common():
        # Each run is stored once, and only if enough documents hold it beside words of their own.
        if (count := max(support.pop(run, 0) for run in _runs(_words(passage)))) >= least:
            chosen[passage] = count
    return chosen


def _short_passages(documents: list[list[str]], least: float) -> Counter[str]:
    counts = Counter(ending for parts in documents for ending in dict.fromkeys(chain(*map(_line_endings, parts))))
    common = {ending: count for ending, count in counts.items() if count >= least and not _is_verdict(ending)}

    def is_part(ending: str) -> bool:
        return any(other.endswith(f" {ending}") and count > 0.6 * common[ending] for other, count in common.items())

    return Counter({ending: count for ending, count in common.items() if not is_part(ending)})


def _is_verdict(ending: str) -> bool:
    """Many reviews end in `Would not recommend`, and each writer means it."""
    words = set(ending.lower().replace("’", "'").split())
    return words.isdisjoint(("regards", "wishes")) and bool(words & (verdict_words().keys() | negators("english")))


def _is_passage(text: str, start: int, stop: int) -> bool:
    """Eight characters of a script without spaces are only a few words, so they must fill a later line."""
    is_line = text[start - 1 : start] == "\n" and _LINE_END.match(text, stop)
    return bool(is_line) or len(_WORD_WORTH.findall(text, start, stop)) >= _RUN - 1


def _line_endings(text: str) -> Iterator[str]:
    """The short lines after the first, and the last words of a line from each capital after a mark."""
    for number, line in enumerate(filter(str.strip, text.splitlines())):
        tail = line[-120:]
        words = list(_WORD.finditer(tail))
        for place in range(max(0, len(words) - _RUN + 1), len(words) - 1):
            is_line = place == 0 and number > 0 and tail == line
            follows_mark = 0 < place < len(words) - 2 and tail[words[place - 1].end() : words[place].start()] != " "
            if is_line or (follows_mark and words[place][0][0].isupper()):
                yield " ".join(tail[words[place].start() : words[-1].end()].split())


@lru_cache(16)
def _matchers(passages: tuple[str, ...]) -> tuple[frozenset[tuple[str, ...]], re.Pattern[str] | None]:
    """Every run of words in the long passages, and a pattern for the short ones where they end a clause."""
    runs = frozenset(run for passage in passages for run in _runs(_words(passage)))
    short = [words for words in map(_WORD.findall, passages) if 0 < len(words) < _RUN]
    choices = "|".join(r"[\W_]{0,20}".join(words) for words in sorted(short, key=len, reverse=True))
    return runs, re.compile(rf"(?<!\w)(?:{choices})(?![ \t]*\w)") if short else None


def _without_runs(text: str, runs: frozenset[tuple[str, ...]]) -> str:
    if not runs or runs.isdisjoint(_runs(words := _words(text))):
        return text
    places = [match.span() for match in _WORD.finditer(text)]
    spans: list[list[int]] = []
    for first, run in enumerate(_runs(words)):
        if run in runs:
            if not spans or places[first][0] >= spans[-1][1]:
                spans.append([places[first][0], 0])
            spans[-1][1] = places[first + _RUN - 1][1]
    kept, start = [], 0
    for opening, stop in spans:
        if _is_passage(text, opening, stop):
            kept.append(text[start:opening])
            start = stop
    return "\n".join([*kept, text[start:]])


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower()) if text.isascii() else list(map(str.lower, _WORD.findall(text)))


def _key(text: str) -> str:
    return " ".join(_words(text))


def _runs(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start:] for start in range(_RUN)), strict=False)


def _ends(text: str) -> str:
    return text if len(text) <= 2 * _ENDS else f"{text[:_ENDS]}\n{text[-_ENDS:]}"


def _unless_empty(shorter: str, text: str) -> str:
    return shorter if _WORD.search(shorter) else text
