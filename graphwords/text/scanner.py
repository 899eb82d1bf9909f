"""The default tokeniser on large inputs.

A kernel cuts UTF-8 bytes into pieces at places that no token can span, and numbers them. A piece of letters or a plain
address is a word, and the token pattern runs once for each distinct other piece instead of once for each token.
"""

from collections.abc import Sequence
from itertools import chain
from string import ascii_letters, digits, punctuation

import numpy as np

from graphwords.settings import COLUMN_BREAK
from graphwords.text import pieces
from graphwords.text.lines import Lines, decoded, encoded
from graphwords.text.matcher import Matcher
from graphwords.text.pieces import Pieces, expand_ranges, number_pieces
from graphwords.text.repairs import repaired
from graphwords.text.tokens import BREAK, Tokens
from graphwords.text.triage import ASCII_WORD, EASY, HARD, OTHER_WORD, may_need_repair, sort_out
from graphwords.threads import chunks, map_threads, offsets_of

_BLOCK_CHARACTERS = 100_000, 2_000_000  # the fewest and the most
_BLOCK_BYTES = 300_000  # of distinct pieces
_THREAD_TOKENS = 1_000_000  # fewer are copied sooner than threads start

_KINDS = np.full(256, pieces.SEPARATOR, np.uint8)
_KINDS[[*(ascii_letters + COLUMN_BREAK).encode(), *range(0x80, 0x100)]] = pieces.LETTER
_KINDS[list(digits.encode())] = pieces.DIGIT
_KINDS[list(punctuation.encode())] = pieces.MARK
_KINDS[list(b"'-_")] = pieces.JOINER
_KINDS[list(b".,:/?%")] = pieces.POINT, pieces.COMMA, pieces.COLON, pieces.SLASH, pieces.QUERY, pieces.PERCENT
_KINDS[list(b"=~$;!*()")] = pieces.IN_PATH
_KINDS[list(b"+#")] = pieces.SUFFIX
_KINDS[list(b"@&")] = pieces.LINK
_BY_SPACES = np.array([pieces.SEPARATOR if byte in b" \n" else pieces.LETTER for byte in range(256)], np.uint8)


def scan(
    texts: Sequence[str], characters: np.ndarray, matcher: Matcher, n_jobs: int | None, repair: bool = False
) -> Tokens:
    """The words that the matcher finds in each text, or each repaired text. `characters` adds up their lengths."""

    def cut_block(span: tuple[int, int]) -> Pieces:
        own = texts[span[0] : span[1]]
        lines = Lines.of(encoded(own))
        if repair and len(rows := may_need_repair(*lines).nonzero()[0]):
            lines = lines.replaced(rows, encoded([repaired(own[row]) for row in rows.tolist()]))
        return number_pieces(lines, _KINDS, matcher.lowercase, matcher.marks)

    fewest, most = _BLOCK_CHARACTERS
    spans = chunks(characters, min(max(int(characters[-1]) // 2 + 1, fewest), most))
    blocks = dict(enumerate(map_threads(cut_block, spans, n_jobs)))
    distinct, numbers = _merged([block.lines for block in blocks.values()], matcher.marks)
    ranges, words = _words_of_pieces(distinct, matcher, n_jobs)
    places, terms = words.lines.sorted()
    if terms[:1] == [COLUMN_BREAK]:  # it sorts before every word, so its id becomes BREAK
        places, terms = places + BREAK, terms[1:]
    word_ids, lengths = places.take(words.ids), ranges[:, 1] - ranges[:, 0]
    starts = offsets_of([np.dot(lengths.take(numbers[index]), block.counts) for index, block in blocks.items()])
    ids, sizes = np.empty(starts[-1], np.int32), np.empty(len(texts), np.int64)

    def expand(index: int) -> None:
        block, own = blocks.pop(index), ranges.take(numbers[index], axis=0)
        expand_ranges(block.ids, block.offsets, own, word_ids, ids[starts[index] :], sizes[slice(*spans[index])])

    map_threads(expand, range(len(spans)), n_jobs if len(ids) > _THREAD_TOKENS else 1)
    bounds = words.lines.bounds
    return Tokens(ids, offsets_of(sizes), terms, longest=int((bounds[1:] - bounds[:-1]).max(initial=1)) - 1)


def _merged(lists: list[Lines], marks: bool) -> tuple[Lines, list[np.ndarray]]:
    """The distinct pieces of several lists, and their numbers for each list."""
    if len(lists) == 1:
        return lists[0], [np.arange(len(lists[0].bounds) - 1)]
    # A piece alone is cut as it was in its text, so the same kernel merges them.
    joined = Lines.of([data[: bounds[-1]].data for data, bounds in lists])
    merged = number_pieces(joined, _KINDS, marks=marks, is_list=True)
    return merged.lines, np.split(merged.ids, merged.offsets[1:-1])


def _words_of_pieces(distinct: Lines, matcher: Matcher, n_jobs: int | None) -> tuple[np.ndarray, Pieces]:
    """For each piece the range of its words in a list of words, and that list."""

    def respell(span: tuple[int, int]) -> list[tuple[np.ndarray, bytes | memoryview]]:
        groups = sort_out(Lines(distinct.data, distinct.bounds[span[0] : span[1] + 1]), not matcher.is_format_1)
        found: list[tuple[np.ndarray, bytes | memoryview]] = []
        for group in (ASCII_WORD, OTHER_WORD, EASY, HARD):
            rows = (groups == group).nonzero()[0] + span[0]
            if group == ASCII_WORD:  # the kernel has lowered it, and that is all its spelling needs
                found.append((rows, distinct.chosen(rows)))
            elif len(rows):
                text = decoded(distinct.chosen(rows))
                if group != OTHER_WORD:  # still a line for each piece, now of its words
                    text = matcher.joined(text, group == EASY, lines=True)
                found.append((rows, matcher.spell(text).encode()))
        return found

    found = map_threads(respell, chunks(distinct.bounds, _BLOCK_BYTES), n_jobs)
    order, parts = zip(*chain.from_iterable(found), strict=True)
    words, rows = number_pieces(Lines.split(parts), _BY_SPACES, is_list=True), np.concatenate(order)
    ranges = np.empty((len(rows), 2), np.int32)
    ranges[:, 0][rows], ranges[:, 1][rows] = words.offsets[:-1], words.offsets[1:]
    return ranges, words
