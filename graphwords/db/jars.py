"""Neo4j's jars: downloaded once for each user, and checked against pinned SHA-256 sums."""

import hashlib
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from graphwords.errors import DatabaseError

PINS = Path(__file__).with_name("jars.txt")
_DOWNLOAD_THREADS = 8
_log = logging.getLogger("graphwords")


def install(pins: Path = PINS) -> Path:
    """The cache folder whose `lib`, `plugins` and `browser` hold the pinned jars. It exists once all are checked."""
    listing = pins.read_text(encoding="utf-8")
    cache = Path(os.environ.get("GRAPHWORDS_CACHE") or user_cache_path("graphwords")).resolve()
    folder = cache / f"neo4j-{hashlib.sha256(listing.encode()).hexdigest()[:12]}"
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
    part = {"org.neo4j.gds": "plugins", "org.neo4j.client": "browser"}.get(group, "lib")
    jar.rename(staging / part / f"{group}.{jar.name}")
