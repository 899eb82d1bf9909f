"""The way into Neo4j Browser: a managed server's guide, or its queries and style as files to import."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

from graphwords.db.managed.browser_jar import ASSETS, INPUTS, statements
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.files import replacing
from graphwords.notes import note
from graphwords.queries import Query

_FOLDER = "graphwords"
_IMPORTING = """In your server's Browser:
  1. Drop %(favorites_zip)s on the page; in Browser 2025 or later, import %(favorites_csv)s under Saved Cypher.
  2. Drop %(style)s on the page; in Browser 2025 or later, upload it from a picture's styling panel.
  3. Turn off "Connect result nodes" in the settings, or Browser adds edges of its own.
  4. Run the favourite called Inputs, then any other."""


def prepare(view: View, folder: Path | None) -> dict[str, str | None]:
    """Say how to get to the dashboards, and give the address or files that it takes."""
    places: dict[str, str | None] = {}
    if server := view.database.server:
        places["browser"] = server.browser_url
        note("Log in as neo4j, with the password in %s. The guide then opens by itself.", server.folder / "password")
    if folder or not server:
        places |= _write_files(folder or Path(), view.settings.stem)
        note(_IMPORTING % places)
    return places


def style(stemmed: bool) -> str:
    """Browser's style sheet. A caption cannot fall back from one property to another, so stems need their own."""
    sheet = (ASSETS / "style.grass").read_text(encoding="utf-8")
    return re.sub(r"(node\.(?:Document)?Term \{[^}]*)\{text\}", r"\1{word}", sheet) if stemmed else sheet


def favourites() -> dict[str, str]:
    """The guide's statements by their titles, after one that sets the parameters."""
    inputs = json.dumps(dict.fromkeys(INPUTS, ""))
    setting = f"// Run this first. Fill in any input, or leave it empty for an example.\n:params {inputs}\n"
    return {name.replace("_", " ").capitalize(): text for name, text in ({"inputs": setting} | statements()).items()}


def _write_files(folder: Path, stemmed: bool) -> dict[str, str]:
    """Write the style, and the favourites in the forms of Browser 5 and of later ones."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}. Choose another with -o.") from error
    files = {
        "favorites_zip": (folder / "graphwords-favorites.zip", _zipped()),
        "favorites_csv": (folder / "graphwords-favorites.csv", _listed()),
        "style": (folder / "graphwords-style.grass", style(stemmed).encode()),
    }
    for path, content in files.values():
        with replacing(path) as file:
            file.write(content)
    return {kind: str(path) for kind, (path, _) in files.items()}


def _zipped() -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for title, text in favourites().items():
            archive.writestr(f"{_FOLDER}/{title}.cypher", f"// {title}\n{text}")  # its first comment names it
    return content.getvalue()


def _listed() -> bytes:
    content = io.StringIO()
    writer = csv.writer(content)
    writer.writerow(["name", "description", "query", "id", "parentId", "isFolder"])
    writer.writerow([_FOLDER, "", "", _FOLDER, "", "true"])
    for number, (title, text) in enumerate(favourites().items()):
        writer.writerow([title, Query(title, text).summary, text, f"{_FOLDER}-{number}", _FOLDER, "false"])
    return content.getvalue().encode()
