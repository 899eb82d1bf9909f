"""The guide's queries and style as files, for a Neo4j Browser that the package does not serve."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

from graphwords.db.browser_jar import ASSETS
from graphwords.errors import InputError
from graphwords.files import replacing
from graphwords.queries import catalogue

INPUTS = ("term", "label", "against", "document", "topic", "words")
"""The guide's text parameters. An empty one picks an example."""

_FOLDER = "graphwords"


def style(stemmed: bool) -> str:
    """Browser's style sheet. A caption cannot fall back from one property to another, so stems need their own."""
    sheet = (ASSETS / "style.grass").read_text(encoding="utf-8")
    return re.sub(r"(node\.(?:Document)?Term \{[^}]*)\{text\}", r"\1{word}", sheet) if stemmed else sheet


def favourites() -> dict[str, str]:
    """Each favourite's statement by its name, starting with those that set the parameters."""
    inputs = json.dumps(dict.fromkeys(INPUTS, "") | {"limit": 30})
    setting = {
        "inputs": f"// Run this first; fill in any input, or leave it empty for an example.\n:params {inputs}\n",
        "inputs-centrality": "// Run this before a centrality, with a document's id or a label's name.\n"
        ":param document => null;\n:param label => null;\n:param limit => 25\n",
    }
    shown = (query for query in catalogue() if query.name.startswith(("dashboard/", "centrality/")))
    return setting | {query.name.removeprefix("dashboard/").replace("/", "-"): query.text for query in shown}


def write_files(folder: Path, stemmed: bool) -> dict[str, Path]:
    """Write the style, and the favourites in the forms of Browser 5 and of later ones."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}. Choose another with -o.") from error
    contents = {"style.grass": style(stemmed).encode(), "favorites.zip": _zipped(), "favorites.csv": _listed()}
    for name, content in contents.items():
        with replacing(folder / f"graphwords-{name}") as file:
            file.write(content)
    return {name: folder / f"graphwords-{name}" for name in contents}


def _zipped() -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, statement in favourites().items():
            archive.writestr(f"{_FOLDER}/{name}.cypher", statement)
    return content.getvalue()


def _listed() -> bytes:
    content = io.StringIO()
    writer = csv.writer(content)
    writer.writerow(["name", "description", "query", "id", "parentId", "isFolder"])
    writer.writerow([_FOLDER, "", "", _FOLDER, "", "true"])
    for name, statement in favourites().items():
        summary = statement.splitlines()[0].removeprefix("// ")
        writer.writerow([name, summary, statement, f"{_FOLDER}-{name}", _FOLDER, "false"])
    return content.getvalue().encode()
