"""Neo4j's jars: downloaded once for each user, and checked against pinned SHA-256 sums."""

import hashlib
import logging
import os
import re
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from graphwords.errors import DatabaseError

PINS = Path(__file__).with_name("jars.txt")
_DOWNLOAD_THREADS = 16
_SIGNATURE = re.compile(r"META-INF/[^/]+\.(SF|RSA|DSA|EC)")
_log = logging.getLogger("graphwords")


def install(pins: Path = PINS) -> Path:
    """The cache folder whose `lib`, `plugins` and `browser` hold the pinned jars. It exists once all are checked."""
    from filelock import FileLock
    from platformdirs import user_cache_path

    listing = pins.read_text(encoding="utf-8")
    cache = Path(os.environ.get("GRAPHWORDS_CACHE") or user_cache_path("graphwords")).resolve()
    folder = cache / f"jars-{hashlib.sha256(listing.encode()).hexdigest()[:12]}"
    if folder.is_dir():
        return folder
    try:
        cache.mkdir(parents=True, exist_ok=True)
        _log.info("Downloading Neo4j to %s. This happens once and takes about a minute.", cache)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                _download(listing.splitlines(), folder)
    except OSError as error:
        raise DatabaseError(
            f"Cannot keep Neo4j in {cache}: {error.strerror}. Set GRAPHWORDS_CACHE to another folder."
        ) from error
    return folder


def _download(pins: list[str], folder: Path) -> None:
    staging = folder.with_suffix(".partial")
    shutil.rmtree(staging, ignore_errors=True)
    try:
        for part in ("lib", "plugins", "browser"):
            (staging / part).mkdir(parents=True)
        with ThreadPoolExecutor(_DOWNLOAD_THREADS) as pool:
            for done, _ in enumerate(pool.map(partial(_fetch, staging), pins), 1):
                if done % 100 == 0:
                    _log.info("Downloaded %d of %d files.", done, len(pins))
        shutil.rmtree(staging / "maven")
        staging.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _fetch(staging: Path, pin: str) -> None:
    from jgo.maven import MavenContext
    from requests import RequestException

    digest, coordinates = pin.split()
    group, artifact, version, classifier = coordinates.split(":")
    mirror = os.environ.get("GRAPHWORDS_MAVEN_URL")
    maven = MavenContext(repo_cache=staging / "maven", remote_repos={"mirror": mirror.rstrip("/")} if mirror else None)
    way_out = "Check the network and try again, or set GRAPHWORDS_MAVEN_URL to a Maven mirror."
    try:
        jar = maven.project(group, artifact).at_version(version).artifact(classifier=classifier).resolve()
    except (RequestException, RuntimeError) as error:
        raise DatabaseError(f"Could not download {artifact} {version}, a part of Neo4j. {way_out}") from error
    if hashlib.sha256(jar.read_bytes()).hexdigest() != digest:
        raise DatabaseError(f"The download of {jar.name} does not match its SHA-256 sum and was discarded. {way_out}")
    _place(jar, staging / _part(group, artifact) / f"{group}.{jar.name}")


def _part(group: str, artifact: str) -> str:
    # Neo4j searches every class in `plugins` at each start, so only the jars that declare procedures go there.
    if group == "org.neo4j.gds" and "proc" in artifact.split("-"):
        return "plugins"
    return "browser" if artifact == "neo4j-browser" else "lib"


def _place(jar: Path, target: Path) -> None:
    """Move a checked jar, less any signature: Java would verify it at each start and not archive its classes."""
    with zipfile.ZipFile(jar) as source:
        unsigned = [entry for entry in source.infolist() if not _SIGNATURE.fullmatch(entry.filename)]
        if len(unsigned) < len(source.infolist()):
            with zipfile.ZipFile(target, "w") as copy:
                for entry in unsigned:
                    copy.writestr(entry, source.read(entry))
            return
    jar.rename(target)
