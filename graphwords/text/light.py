"""Tokenising for questions, which are over before the scanner's kernels would have loaded.

No token spans white space, so the texts are cut there, and the token pattern runs once for each distinct piece.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from graphwords.patterns import TimeLimit
from graphwords.text.matcher import Matcher
from graphwords.text.tokenizer import Tokenizer
from graphwords.text.tokens import Tokens, number_words
from graphwords.threads import chunks, offsets_of

_BLOCK_CHARACTERS = 100_000  # bounds the pieces that exist at once
_END = b"\xff"  # of a text; no UTF-8 has this byte


class LightTokenizer(Tokenizer):
    """Gives stored texts the tokens that `Tokenizer` gives them, without their vectors."""

    def prepare(self) -> None:
        """Compile the pattern for any script, for a caller who is waiting for the texts."""
        if self._matcher:
            self._matcher.pattern(is_plain=False, lines=True)

    def encode(self, texts: Sequence[str], n_jobs: int | None = -1) -> Tokens:
        if self._matcher is None:
            return super().encode(texts, n_jobs)
        limit = TimeLimit()
        texts = [self._prepared(self._clean(text, limit)) for text in texts]
        pieces, numbers = _cut(list(map(str.encode, texts)))
        ids, terms, starts, sizes = _words_of_pieces(pieces, self._matcher)
        sizes = sizes[numbers]
        offsets = offsets_of(sizes)
        places = np.repeat(starts[numbers] - offsets[:-1], sizes) + np.arange(offsets[-1])
        return self._lexicon.apply(Tokens(ids[places], np.append(0, offsets[:-1][numbers == 0]), terms))[0]


def _cut(texts: list[bytes]) -> tuple[list[bytes], np.ndarray]:
    """The distinct pieces, and the number of each piece of the texts. Piece 0 is empty, and ends a text."""
    number_of = defaultdict(count(1).__next__, {_END: 0})
    numbers = []
    for first, last in chunks(offsets_of(list(map(len, texts))), _BLOCK_CHARACTERS):
        pieces = (b" %b " % _END).join([*texts[first:last], b""]).split()
        numbers.append(np.fromiter(map(number_of.__getitem__, pieces), np.intp, len(pieces)))
    return [b"", *list(number_of)[1:]], np.concatenate(numbers)


def _words_of_pieces(pieces: list[bytes], matcher: Matcher) -> tuple[np.ndarray, list[str], np.ndarray, np.ndarray]:
    """A list of term ids and the terms; for each piece where its own start in the list, and how many they are."""
    is_word, is_ascii = (np.fromiter(map(test, pieces), bool, len(pieces)) for test in (bytes.isalpha, bytes.isascii))
    groups = [np.flatnonzero(is_chosen) for is_chosen in (is_word, is_ascii & ~is_word, ~is_ascii)]
    plain, *others = (b"\n".join([*map(pieces.__getitem__, group.tolist()), b""]).decode() for group in groups)
    found = [plain, *(matcher.joined(lines, lines.isascii(), lines=True) for lines in others)]
    lines = "".join(map(matcher.spell, found))
    ids, terms = number_words(list(filter(None, lines.replace("\n", " \n ").split(" "))))
    # The end of a line sorts before every word.
    ends, order = np.flatnonzero(ids == 0), np.argsort(np.concatenate(groups))
    sizes = np.diff(ends, prepend=-1) - 1
    return ids - (ids > 0), terms[1:], (ends - sizes)[order], sizes[order]
