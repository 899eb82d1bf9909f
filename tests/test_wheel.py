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
    command = [tmp_path / "environment" / "bin" / "graphwords", "demo", "--db", server.folder]
    shown = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert all(part in shown for part in ("400", "loop", "tf-idf-bigrams", "graphwords db stop"))
    [package] = tmp_path.glob("environment/lib/*/site-packages/graphwords")
    sources = {path.relative_to(ROOT / "graphwords") for path in (ROOT / "graphwords").rglob("*.*")}
    assert [path for path in sources if "__pycache__" not in path.parts and not (package / path).exists()] == []
