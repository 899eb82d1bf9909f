"""The class-data archive, which lets Java start without parsing Neo4j's classes and linking their lambdas again.

A background process builds it from the classes that common commands load, which `tools/jars/classes.py` lists.
"""

import hashlib
import lzma
import os
import subprocess
import sys
import time
from pathlib import Path

from graphwords.db.managed import java

CLASSES = Path(__file__).with_name("classes.txt.xz")
_SETTLE_SECONDS = 20  # A new server's first command gets the machine to itself.


def archive_flag(jars: Path) -> str:
    """The Java flag that uses the archive. Java does without one that is missing."""
    return f"-XX:SharedArchiveFile={_path(jars)}"


def build_soon(jars: Path) -> None:
    """Have the archive built in the background, if there is none."""
    if not _path(jars).exists() and os.access(jars, os.W_OK):
        # Linux shares the processor equally between sessions, whatever their priority.
        java.detach([sys.executable, "-m", "graphwords.db.managed.archive", str(jars)], jars, own_session=False)


def build(jars: Path) -> None:
    """Write the archive, whole or not at all, unless another process has."""
    from filelock import FileLock

    archive = _path(jars)
    classes, partial = archive.with_suffix(".list"), archive.with_suffix(".partial")
    dump = ["-Xshare:dump", f"-XX:SharedClassListFile={classes}", f"-XX:SharedArchiveFile={partial}"]
    with FileLock(archive.with_suffix(".lock")):
        if archive.exists():
            return
        try:
            classes.write_bytes(lzma.decompress(CLASSES.read_bytes()))
            subprocess.run([*java.command(jars), "-Xmx1g", *dump], check=True)
            partial.replace(archive)
        finally:
            classes.unlink(missing_ok=True)
            partial.unlink(missing_ok=True)


def _path(jars: Path) -> Path:
    # Java ignores an archive once its jars have been moved or copied.
    place = f"{java.runtime().version} {jars} {(jars / 'lib').stat().st_mtime_ns}"
    return jars / f"classes-{hashlib.sha256(place.encode() + CLASSES.read_bytes()).hexdigest()[:12]}.jsa"


if __name__ == "__main__":
    import psutil

    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    time.sleep(_SETTLE_SECONDS)
    build(Path(sys.argv[1]))
