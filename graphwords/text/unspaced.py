"""Words in scripts that are written without spaces, by ICU's dictionaries, or by jieba's in a Chinese corpus."""

from collections.abc import Callable, Collection
from functools import cache
from itertools import accumulate, pairwise

import regex
from icu4py.breakers import WordBreaker

from graphwords.errors import InputError
from graphwords.text.rules import INVISIBLE, UNSPACED_RUN

FIRST_UNSPACED = "\u0e00"
_RUN = regex.compile(rf"(?V1){UNSPACED_RUN}")
_TOKEN = regex.compile(rf"(?V1) ({UNSPACED_RUN})")
_HAN = regex.compile(r"\p{Han}+")
_INVISIBLE = regex.compile(INVISIBLE)


def is_unspaced(token: str) -> bool:
    """Whether a token starts in such a script."""
    return token >= FIRST_UNSPACED and bool(_RUN.match(token))


def han_is_chinese(languages: Collection[str]) -> bool:
    return "chinese" in languages and "japanese" not in languages


def cut_words(run: str, is_chinese: bool) -> list[str]:
    """The words of a run of such letters. Joined, they are the run."""
    if not _INVISIBLE.search(run):
        return _jieba()(run) if is_chinese and _suits_jieba(run) else list(WordBreaker(run, ""))
    seen = [place for place, character in enumerate(run) if not _INVISIBLE.match(character)]
    starts = accumulate(map(len, cut_words(_INVISIBLE.sub("", run), is_chinese)), initial=0)
    seen.append(len(run))
    return [run[seen[start] : seen[end]] for start, end in pairwise(starts)]


def with_spaces(tokens: str, is_chinese: bool) -> str:
    """Tokens with spaces between them, and now also between the words of each that is a run."""
    if tokens.isascii():
        return tokens
    return _TOKEN.sub(lambda run: " " + " ".join(cut_words(run[1], is_chinese)), " " + tokens)[1:]


def _suits_jieba(run: str) -> bool:
    """Its dictionary is of simplified characters, which are those of GB 2312. ICU's has the traditional ones too."""
    simplified = run.encode("gb2312", "ignore")
    is_traditional = len(simplified) < 2 * len(run) == len(run.encode("big5hkscs", "ignore"))
    return bool(_HAN.fullmatch(run)) and not is_traditional


@cache
def _jieba() -> Callable[[str], list[str]]:
    try:
        import rjieba
    except ImportError:  # it has no wheels for Windows on ARM
        raise InputError("Chinese needs a dictionary: `pip install rjieba`, or give --language other.") from None
    return rjieba.cut
