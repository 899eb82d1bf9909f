import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_runs_the_demo_outside_the_checkout(server, database, tmp_path):
    def uv(*arguments):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)

    uv("build", "--wheel", "--out-dir", "dist", ROOT)
    uv("venv", "--python", sys.executable, "environment")
    uv(
        "pip",
        "install",
        "--python",
        "environment",
        "--constraint",
        ROOT / "requirements.lock",
        *Path("dist").glob("*.whl"),
    )

    def graphwords(*arguments, **environment):
        command = [tmp_path / "environment" / "bin" / "graphwords", *arguments, "--db", server.folder]
        return subprocess.run(command, capture_output=True, text=True, check=True, env=os.environ | environment)

    shown = graphwords("demo", HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path / "no models")).stdout
    parts = ("400", "encoder could not be had", "battery", "login loop", "shipping", "TF-IDF", "graphwords db stop")
    assert [part for part in parts if part not in shown] == []
    assert len(shown.splitlines()) <= 35
    assert "Finding topics by meaning" in graphwords("topics", "--refit").stderr
    [package] = tmp_path.glob("environment/lib/*/site-packages/graphwords")
    sources = {path.relative_to(ROOT / "graphwords") for path in (ROOT / "graphwords").rglob("*.*")}
    assert [path for path in sources if "__pycache__" not in path.parts and not (package / path).exists()] == []
