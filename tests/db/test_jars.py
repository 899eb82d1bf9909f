"""Downloads, from a Maven mirror on the loopback interface."""

import hashlib
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from graphwords.db import browser_jar
from graphwords.db.jars import install
from graphwords.errors import DatabaseError


@pytest.fixture
def published(tmp_path, monkeypatch):
    """A signed jar on the mirror, pinned in pins.txt."""
    jar = tmp_path / "mirror/org/example/part/1.0/part-1.0.jar"
    jar.parent.mkdir(parents=True)
    with zipfile.ZipFile(jar, "w") as archive:
        archive.writestr("Part.class", "code")
        archive.writestr("META-INF/MAKER.SF", "signature")
    (tmp_path / "pins.txt").write_text(f"{hashlib.sha256(jar.read_bytes()).hexdigest()} org.example:part:1.0:\n")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    ) as http:
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("GRAPHWORDS_MAVEN_URL", f"http://127.0.0.1:{http.server_port}/")
        monkeypatch.setenv("GRAPHWORDS_CACHE", str(tmp_path / "cache"))
        yield jar
        http.shutdown()


def test_jars_are_downloaded_once(published, tmp_path):
    folder = install(tmp_path / "pins.txt")
    published.unlink()
    assert install(tmp_path / "pins.txt") == folder
    (jar,) = folder.rglob("*.jar")
    with zipfile.ZipFile(jar) as archive:
        assert archive.namelist() == ["Part.class"]


@pytest.mark.parametrize(("corrupt", "message"), [(True, "SHA-256"), (False, "Could not download part 1.0")])
def test_a_bad_download_keeps_nothing_and_can_be_repeated(published, tmp_path, corrupt, message):
    original = published.rename(tmp_path / "original.jar")
    if corrupt:
        published.write_bytes(original.read_bytes()[:-1])
    with pytest.raises(DatabaseError, match=message):
        install(tmp_path / "pins.txt")
    assert not list((tmp_path / "cache").glob("*/"))
    original.replace(published)
    assert len(list(install(tmp_path / "pins.txt").rglob("*.jar"))) == 1


def test_the_browser_jar_follows_the_package_assets(tmp_path, monkeypatch):
    assets = tmp_path / "assets"
    assets.mkdir()
    monkeypatch.setattr(browser_jar, "ASSETS", assets)
    for content in (b"first", b"second"):
        (assets / "guide.html").write_bytes(content)
        with zipfile.ZipFile(browser_jar.browser_jar(install(), tmp_path)) as jar:
            assert jar.read("browser/graphwords/guide.html") == content
            assert "browser/index.html" in jar.namelist()
    assert len(list(tmp_path.glob("*.jar"))) == 1
