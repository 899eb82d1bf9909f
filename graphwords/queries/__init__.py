"""The catalogue of Cypher statements: one a file, named `folder/file`, documented by its header."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path
from textwrap import indent

from graphwords.errors import InputError

_ROOT = Path(__file__).parent
_INCLUDE = re.compile(r"^( *)#include (\S+)\n", re.MULTILINE)


@dataclass(frozen=True)
class Query:
    """A statement and the parts of its header comment."""

    name: str
    text: str

    @property
    def header(self) -> list[str]:
        comments = takewhile(lambda line: line.startswith("//"), self.text.splitlines())
        return [line.removeprefix("//").strip() for line in comments]

    @property
    def body(self) -> str:
        return self.text.split("\n", len(self.header))[-1]

    @property
    def summary(self) -> str:
        return " ".join(takewhile(lambda line: not line.startswith(("Parameters:", "Returns:")), self.header))

    def field(self, title: str) -> str:
        """What follows `Parameters:` or `Returns:` in the header."""
        return next((line.partition(":")[2].strip() for line in self.header if line.startswith(f"{title}:")), "")


@cache
def cypher(name: str) -> str:
    """The text of one statement, such as `terms/neighbors`. A line `#include NAME` stands for a shared part."""
    text = (_ROOT / f"{name}.cypher").read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda line: indent(cypher(line[2]), line[1]), text)


def catalogue() -> list[Query]:
    """Every shipped statement, by name."""
    names = sorted(path.relative_to(_ROOT).with_suffix("").as_posix() for path in _ROOT.glob("*/*.cypher"))
    return [Query(name, cypher(name)) for name in names]


def find(name: str) -> Query:
    """The statement that a person named, in full or without its folder."""
    matches = [query for query in catalogue() if name in (query.name, query.name.partition("/")[2])]
    if not matches:
        raise InputError(f"There is no query named {name!r}; `graphwords queries` lists them.")
    if len(matches) > 1:
        raise InputError(f"{name!r} could be {' or '.join(query.name for query in matches)}; give the full name.")
    return matches[0]
