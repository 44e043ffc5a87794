import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_demo_runs_from_a_wheel_and_leaves_the_users_things_alone(warehouse, warehouse_uri, tmp_path):
    installed, work = tmp_path / "installed", tmp_path / "work"
    work.mkdir()
    uv = shutil.which("uv", path=Path(sys.executable).parent)
    build = [uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT]
    subprocess.run(build, env={**os.environ, "UV_NATIVE_TLS": "1"}, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    assert (installed / "dayclose/demo/pipelines/bank/pipeline.yaml").is_file()
    users_own = {
        "AIRFLOW_CONN_WAREHOUSE": warehouse_uri,
        "AIRFLOW_CONN_CORE_BANKING": warehouse_uri,
        "DAYCLOSE_VAULT_PATH": "dayclose/prod",
        "PGOPTIONS": "-c default_transaction_read_only=on",
    }

    demo = subprocess.run(
        [sys.executable, "-m", "dayclose", "demo"],
        cwd=work,
        env={**os.environ, **users_own, "PYTHONPATH": str(installed), "COLUMNS": "80"},
        capture_output=True,
        text=True,
    )

    assert demo.returncode == 0, demo.stdout + demo.stderr
    assert "check loans_match_ledger: 1 of " in demo.stdout
    report = [words for words in map(str.split, demo.stdout.splitlines()) if words[-1:] == ["s"]]
    assert [row[:4] for row in report] == [
        ["2026-01-14", "good", "published", "2026-01-14"],
        ["2026-01-15", "good", "published", "2026-01-15"],
        ["2026-01-16", "spoiled", "quarantined", "2026-01-15"],
        ["2026-01-16", "repaired", "published", "2026-01-16"],
    ]
    assert report[1][4:6] == report[2][4:6] != report[3][4:6]
    assert warehouse.execute("select count(*) from pg_stat_user_tables").fetchone() == (0,)
    assert not list(work.iterdir())
    assert not list(installed.rglob("inbox"))
