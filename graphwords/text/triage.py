"""Kernels that pick out the few texts and pieces that Python's patterns have to see."""

import numpy as np
import regex
from numba import njit

from graphwords.text.lines import NEWLINE, Lines
from graphwords.text.rules import LETTER, PLAIN_LETTER

Array = np.ndarray
# What a piece is: one word, in ASCII or not; or work for the quick pattern, or for the full one.
ASCII_WORD, OTHER_WORD, EASY, HARD = range(4)
# The characters of a piece that is one word. The cut has already checked what stands beside a joiner or point.
# Up to _ASCII_MARK they are also those for which the quick pattern will do.
_UNMET, _PLAIN, _BETWEEN, _ASCII_MARK, _LETTER, _ACCENT, _OTHER = range(7)
_ROLE = regex.compile(rf"(?sV1)({PLAIN_LETTER}|[0-9])|(['\-_.,])|([\x00-\x7f])|({LETTER})|(\p{{M}})|(.)")
_ROLES = np.zeros(0x110000, np.int8)  # of each character, filled in as texts bring them

_ALPHANUMERIC = np.array([bytes([byte]).isalnum() for byte in range(256)])
_HTTP, _HTTPS = np.array(list(b"http://"), np.uint8), np.array(list(b"https://"), np.uint8)


def sort_out(pieces: Lines, addresses: bool) -> Array:
    """What each piece is. With `addresses`, a plain address is one word."""
    while True:
        groups, unmet = _sort_out(*pieces, _ROLES, addresses)
        if not len(unmet):
            return groups
        for code in np.unique(unmet).tolist():
            _ROLES[code] = next(_ROLE.finditer(chr(code))).lastindex


@njit(nogil=True, cache=True)
def _sort_out(data: Array, bounds: Array, roles: Array, addresses: bool) -> tuple[Array, Array]:
    """Each piece's group, and the characters whose roles must be known before that holds."""
    groups, unmet, missed = np.empty(len(bounds) - 1, np.uint8), np.empty(bounds[-1] - bounds[0], np.int32), 0
    for piece in range(len(groups)):
        at, end = bounds[piece], bounds[piece + 1] - 1
        is_odd, is_ascii, role, highest = False, True, _BETWEEN, _PLAIN
        while at < end:
            code = np.int64(data[np.uint64(at)])
            at += 1
            if code >= 0x80:
                is_ascii, more = False, 1 + (code >= 0xE0) + (code >= 0xF0)
                code &= 0x3F >> more
                for _ in range(more):
                    code = code << 6 | data[at] & 0x3F
                    at += 1
            before, role = role, roles[np.uint64(code)]
            if role == _UNMET:
                unmet[missed] = code
                missed += 1
            elif role != _PLAIN:
                is_odd |= (role == _OTHER) | (role == _ASCII_MARK) | (role == _ACCENT) & (before == _BETWEEN)
                is_odd |= code == 46 and not 48 <= data[at] <= 57  # a point before all but a digit
                highest = max(highest, role)
        if is_odd and not (addresses and _is_plain_address(data[bounds[piece] : end])):
            groups[piece] = HARD if highest > _ASCII_MARK else EASY
        else:
            groups[piece] = ASCII_WORD if is_ascii else OTHER_WORD
    return groups, unmet[:missed]


@njit(nogil=True, cache=True)
def _is_plain_address(line: Array) -> bool:
    """Whether it is surely one token: `@name`, `a.b@c.de` or `http://a.b/c`, in ASCII with no rarer mark."""
    scheme = len(_HTTP) if _starts_with(line, _HTTP) else len(_HTTPS) if _starts_with(line, _HTTPS) else 0
    is_url = scheme > 0
    sign, points, label, letters = -1, 0, 0, 0  # the place of @; the points after it; the last label's size
    for at in range(scheme, len(line)):
        byte = line[at]
        if _ALPHANUMERIC[byte] or (label and byte in (45, 95)) or (is_url and byte in (47, 126)):  # - _ / ~
            label, letters = label + 1, letters + (65 <= byte <= 122 and byte != 95)
        elif byte == 46 and label:
            points, label, letters = points + 1, 0, 0
        elif byte == 64 and sign < 0 and not is_url and (label or not at):
            sign, points, label, letters = at, 0, 0, 0
        else:
            return False
    if is_url:
        return label > 0
    if sign == 0:
        return points == 0 and label > 0 and line[1] >= 65 and letters == label
    if sign < 0 or len(line) > 64 or not (1 <= points <= 8 and letters == label >= 2):
        return False
    return not (line[0] | 32 == line[1] | 32 == line[2] | 32 == 119)  # www


@njit(inline="always")
def _starts_with(line: Array, start: Array) -> bool:
    same = 0
    while same < min(len(line), len(start)) and line[same] == start[same]:
        same += 1
    return same == len(start)


@njit(nogil=True, cache=True)
def may_need_repair(data: Array, bounds: Array) -> Array:
    """Which of the texts between `bounds` may have an entity, a wide @, or a word's hyphen at a line's end."""
    found = np.zeros(len(bounds) - 1, np.bool_)
    for text in range(len(found)):
        own = data[bounds[text] : bounds[text + 1] - 1]
        is_found = False
        for at in range(len(own) - 3):  # with no branch, so that it takes many bytes at a time
            one, two, three, four = own[at], own[at + 1], own[at + 2], own[at + 3]
            is_entity = (one == 38) & ((two == 35) | (two >= 65)) & (three >= 48)  # & and #, or a letter
            is_hyphen = (two == 45) | (two == 0xAD) & (one == 0xC2) | (two == 0x90) & (one == 0x80)
            is_blank = (three < 32) | (three == 32) & (four <= 32)
            is_found |= is_entity | is_hyphen & (one >= 65) & is_blank
            is_found |= (one == 0xEF) & (two == 0xBC) & (three == 0xA0)
        # The loop stops short of what fits in the last three bytes.
        found[text] = (is_found or (len(own) > 2 and own[-3] in (38, 0xEF))) and _has_flaw(own)
    return found


@njit(nogil=True, cache=True)
def _has_flaw(text: Array) -> bool:
    """A closer look, which takes one byte at a time."""
    for at in range(len(text) - 2):
        byte, end = text[at], at + 1
        if byte == 38:  # & and then amp, nbsp, quot, lt or gt, or a name up to a semicolon
            if text[end] in (97, 110, 113, 108, 103):
                return True
            while end < len(text) - 1 and (_ALPHANUMERIC[text[end]] or text[end] == 35):
                end += 1
            if text[end] == 59 and end > at + 2:
                return True
        elif byte in (45, 0xAD, 0x90) and at and text[at - 1] >= 65:
            while end < len(text) - 1 and text[end] in (32, 9):
                end += 1
            if text[end] in (NEWLINE, 13):
                return True
        elif byte == 0xEF and text[end] == 0xBC and text[end + 1] == 0xA0:
            return True
    return False
