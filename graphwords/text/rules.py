"""What a token, a sentence end and a word's standard spelling are."""

import unicodedata

import regex

from graphwords.settings import COLUMN_BREAK

# Neo4j refuses an index key over about 8 kB, and no word is this long.
LONGEST_TERM = 255

_UNSPACED = r"[[\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&[\p{L}\p{Nl}]]"
_KATAKANA = r"[[\p{Katakana}&&\p{L}]ーｰﾞﾟ]"
_HIRAGANA = r"[\p{Hiragana}&&\p{L}]"
LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}{_KATAKANA}{_HIRAGANA}]]"
_RUN = rf"{LETTER}++(?:\p{{M}}++{LETTER}*+)*+"
_JOINER = r"(?:['’‘´\-‐‑_\u00ad\u200c\u200d]|(?<=[0-9])[.,](?=[0-9]))"
_PICTURE = r"[\p{Extended_Pictographic}--[©®™]][\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]*+"

TOKEN = "|".join(
    [
        r"(?V1)[A-Za-z](?:\+\+|#)(?![A-Za-z])",
        rf"{_RUN}(?:{_JOINER}{_RUN})*+",
        rf"{_UNSPACED}\p{{M}}*+",
        rf"{_KATAKANA}[{_KATAKANA}\p{{M}}]*+",
        rf"{_HIRAGANA}[{_HIRAGANA}\p{{M}}]*+",
        rf"{_PICTURE}(?:\u200d{_PICTURE})*+",
        r"\p{Regional_Indicator}{2}",
        COLUMN_BREAK,
    ]
)
TOKEN_OR_MARK = TOKEN + r"|[\p{P}\p{S}]"

_SENTENCE_END = regex.compile(
    r"""[.!?…](?=["'”’»)\]]*+(?:\s|$))(?<!\b(?i:mrs?|ms|dr|prof|vs|e\.g|i\.e|z\.b)\.)"""
    r"|[。！？।؟]|\n(?=[ \t\r]*+\n)"
)
_RESPELLINGS = {"’": "'", "‘": "'", "´": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u00ad": "", "\ufe0f": ""}


def mark_sentence_ends(text: str) -> str:
    """The text with a break in place of each sentence's last mark, so every position stays as it was."""
    return _SENTENCE_END.sub(COLUMN_BREAK, text)


def standard_spelling(text: str, lowercase: bool) -> str:
    """One form for the ways in which the same word gets typed."""
    if lowercase:
        text = text.lower()
    if text.isascii():
        return text
    for typed, standard in _RESPELLINGS.items():
        text = text.replace(typed, standard)
    return unicodedata.normalize("NFC", text)
