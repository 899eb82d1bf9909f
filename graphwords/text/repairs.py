"""Undoing what a text suffered on its way here: HTML entities, a wide @, and words broken at the end of a line."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5
from typing import NamedTuple

import regex

Place = tuple[int, int]

_ENTITY = re.compile(
    r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};|amp(?![\w=])"
    # The commonest also with no semicolon, unless they start a word or a URL's parameter.
    r"|(?:nbsp|quot(?!(?:e[sd]?|as?|ing|ations?)\b)|[lg]t(?![A-Za-z]))(?![\w-]{0,30}=))"
)
_HYPHENS = "-‐\u00ad"
_LINE_ENDS = {hyphen: re.compile(rf"{hyphen}[ \t]*+(?:\r\n?|\n)[ \t]*+(?=\w)") for hyphen in _HYPHENS}
_BROKEN = regex.compile(r"(?<=\p{L}\p{M}*).\s++(?!(?:and|or|und|oder)\b)\p{Ll}|(?<=\p{Lu}{2}).\s++[\p{Lu}\d]{2}")
_COMPOUND = regex.compile(r"(?<=\b\p{L}|\b(?i:well|self|non|half)|\w-\w{1,20})[-‐]|.\s++\d")


class Repair(NamedTuple):
    start: int
    end: int
    text: str


def find_repairs(text: str) -> list[Repair]:
    """In the order of the text."""
    found = list(_entities(text)) if "&" in text else []
    if "\n" in text or "\r" in text:
        found += _broken_words(text)
    if "＠" in text:
        found += (Repair(*match.span(), "@") for match in re.finditer("＠", text))
    return sorted(found)


def repaired(text: str) -> str:
    if "\n" in text or "\r" in text or "＠" in text:
        return _with_repairs(text)
    # Quicker, for the many short texts.
    return _ENTITY.sub(lambda match: _read_entity(match[0]), text) if "&" in text else text


@lru_cache(256)
def _read_entity(entity: str) -> str:
    return _with_repairs(entity)


def _with_repairs(text: str) -> str:
    if not (repairs := find_repairs(text)):
        return text
    parts: list[str] = []
    done = 0
    for start, end, replacement in repairs:
        parts += text[done:start], replacement
        done = end
    return "".join(parts) + text[done:]


def places_as_written(text: str, places: list[Place]) -> list[Place]:
    """For places in the repaired text, those in the text itself."""
    if not (repairs := find_repairs(text)):
        return places
    starts, ends, lost = [], [], [0]  # of each replacement in the repaired text; the characters lost before it
    for start, end, replacement in repairs:
        starts.append(start - lost[-1])
        ends.append(starts[-1] + len(replacement))
        lost.append(end - ends[-1])
    return [(left + lost[bisect_right(ends, left)], right + lost[bisect_left(starts, right)]) for left, right in places]


def _entities(text: str) -> Iterator[Repair]:
    for match in _ENTITY.finditer(text):
        if match[1].startswith("#") or match[1] in html5:
            yield Repair(*match.span(), html.unescape("&" + match[1]))
        elif match.start(1) > match.start() + 1:
            yield Repair(match.start(), match.start(1), "&")


def _broken_words(text: str) -> Iterator[Repair]:
    for hyphen in _HYPHENS:  # a search for one fixed character is many times quicker than one for any of them
        for match in _LINE_ENDS[hyphen].finditer(text) if hyphen in text else ():
            if _BROKEN.match(text, match.start()):
                yield Repair(*match.span(), "-" if _COMPOUND.match(text, match.start()) else "")
