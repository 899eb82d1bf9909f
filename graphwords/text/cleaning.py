"""Taking markup and unwanted passages out of a text before it is tokenised."""

import regex

from graphwords.errors import InputError
from graphwords.settings import COLUMN_BREAK, Settings

_STRIP_SECONDS = 10
_INLINE_TAGS = ["a", "abbr", "b", "big", "code", "em", "font", "i", "mark", "small", "span", "strong", "tt", "u"]


def clean(text: str, settings: Settings) -> str:
    """The text as it is analysed. Each column is cleaned alone, so a pattern cannot run on into the next."""
    columns = text.split(COLUMN_BREAK)
    if settings.html:
        columns = [_visible_text(column) for column in columns]
    for pattern in settings.strip:
        try:
            columns = [regex.sub(pattern, " ", part, flags=regex.MULTILINE, timeout=_STRIP_SECONDS) for part in columns]
        except TimeoutError:
            raise InputError(f"--strip {pattern!r} takes over {_STRIP_SECONDS} s on one text; simplify it.") from None
    return COLUMN_BREAK.join(columns)


def _visible_text(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    page.strip_tags(["script", "style", "template"])
    # Markup inside a word, as in <b>W</b>ord, must not split it.
    page.unwrap_tags(_INLINE_TAGS)
    page.merge_text_nodes()
    return page.root.text(separator=" ") if page.root else ""
