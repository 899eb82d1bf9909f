"""Neo4j Browser with the package's guide, style and statements added. They are served without a login."""

import hashlib
import json
import shutil
import zipfile
from pathlib import Path

from graphwords.queries import catalogue

ASSETS = Path(__file__).parents[2] / "pages" / "browser"
URL_PATH = "browser/graphwords"
INPUTS = ("term", "every", "label", "against", "document", "topic", "code", "words")  # the guide's parameters
_PAGE = "browser/index.html"
_ADDITIONS = b'<link rel="stylesheet" href="graphwords/guide.css"/><script src="graphwords/guide.js"></script></body>'


def statements() -> dict[str, str]:
    """What the guide's buttons run, by name. A header gives way to its summary, which Browser shows as the title."""
    return {
        query.name.removeprefix("dashboard/"): f"// {query.summary}\n{query.body}"
        for query in catalogue()
        if query.name.startswith("dashboard/")
    }


def browser_jar(jars: Path, folder: Path) -> Path:
    """A copy of Browser's jar in `folder` that also holds today's assets. Neo4j serves files from one jar only."""
    (original,) = (jars / "browser").glob("*.jar")
    assets = {path.name: path.read_bytes() for path in sorted(ASSETS.glob("*")) if path.is_file()}
    assets["statements.json"] = json.dumps(statements()).encode()
    jar = folder / f"browser-{hashlib.sha256(repr((original.name, assets)).encode()).hexdigest()[:12]}.jar"
    if not jar.exists():
        for outdated in folder.glob("browser-*"):
            outdated.unlink()
        partial = shutil.copyfile(original, jar.with_suffix(".partial"))
        with zipfile.ZipFile(partial, "a") as archive:
            page = archive.read(_PAGE)
            # Dropping the old page from the directory spares packing the whole jar again.
            archive.filelist.remove(archive.NameToInfo.pop(_PAGE))
            archive.writestr(_PAGE, page.replace(b"</body>", _ADDITIONS))
            for name, content in assets.items():
                archive.writestr(f"{URL_PATH}/{name}", content)
        partial.replace(jar)
    return jar


def post_connect_command(http_port: int) -> str:
    """What Browser does after a login: draw only the edges asked for, blank the inputs, and open the styled guide."""
    base = f"http://localhost:{http_port}/{URL_PATH}"
    blank = ", ".join(f"{name}: ''" for name in INPUTS)
    return f"config autoComplete: false; params {{{blank}}}; style {base}/style.grass; play {base}/guide.html"
