"""The manual's examples run, and its links lead somewhere."""

import json
import os
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import jsonschema
import pytest
import yaml

from dayclose.cli import build_parser
from dayclose.demo.bank.books import Books
from dayclose.demo.sandbox import private_bank
from dayclose.warehouse.scratch import POSTGRES, conda_programs
from tests.support.manual import blocks
from tests.support.project import Folder, dayclose, values

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def shell(script, folder):
    path = [Path(sys.executable).parent, conda_programs("postgresql", POSTGRES), os.environ["PATH"]]
    environment = {**os.environ, "PATH": os.pathsep.join(map(str, path))}
    done = subprocess.run(["bash", "-euc", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_commands_on_history(warehouse_uri, new_database, tmp_path):
    with private_bank(warehouse_uri=warehouse_uri, core_uri=new_database()) as bank:
        (tmp_path / "pipelines").mkdir()
        (tmp_path / "pipelines/bank").symlink_to(bank.pipeline.folder)
        for day in (14, 15):
            bank.prepare(Books(date(2026, 1, day)))
        dayclose("run", bank.pipeline.folder, "--date", "2026-01-14")

        output = shell("".join(blocks("history.md", "sh")), tmp_path)

    assert re.search(r"2026-01-15 +stale +3 .*\n *2026-01-16 +skipped", output)
    assert "npl_ratio" in output
    assert re.search(r"bank +\| 2026-01-15 .*\| t +\| f", output)


def test_bringing_a_project(tmp_path, warehouse):
    folder = Folder(tmp_path / "shop", {"models/one.sql": "select 1 as n"})
    (folder.path / "pipeline.yaml").write_text(*blocks("projects.md", "yaml pipeline.yaml"))
    assert "shop is valid: 1 model" in shell(*blocks("projects.md", "sh"), tmp_path)

    (folder.path / "pipeline.yaml").write_text(*blocks("pipeline.md", "yaml pipeline.yaml"))
    sources = "sources: [{name: raw, schema: raw_shop, tables: [{name: orders}]}]"
    folder.write({"models/sales.sql": blocks("projects.md", "sql")[0], "models/sources.yml": sources})
    (folder.path / "inbox").mkdir()
    (folder.path / "inbox/orders_20260115.csv").write_text("id,buyer,amount\n7,an,1.50\n")
    warehouse.execute("create table closed_days as select date '2026-01-15' as day")
    shell("AIRFLOW_CONN_TILL=$AIRFLOW_CONN_WAREHOUSE dayclose run shop --date 2026-01-15", tmp_path)
    assert values(warehouse, "select id from shop.sales") == [7]


def test_the_json_schema_accepts_the_examples_and_refuses_a_typo():
    schema = json.loads(dayclose("schema"))
    examples = [path.read_text() for path in ROOT.glob("pipelines/*/pipeline.yaml")]
    for text in examples + blocks("pipeline.md", "yaml pipeline.yaml"):
        jsonschema.validate(json.loads(json.dumps(yaml.safe_load(text), default=str)), schema)
    with pytest.raises(jsonschema.ValidationError, match="selct"):
        jsonschema.validate({"name": "shop", "dbt": {"selct": "a"}, "publish": {"schema": "shop"}}, schema)
    assert "plain dbt" in schema["$defs"]["Publish"]["properties"]["schema"]["description"]


def test_the_reference_has_every_command():
    commands = re.findall(r"^    ([a-z-]+)\s", build_parser().format_help(), re.MULTILINE)
    reference = (ROOT / "docs/cli.md").read_text()

    assert len(commands) > 15
    assert [command for command in commands if not re.search(rf"`{command}[ `]", reference)] == []


def test_links_lead_to_files_and_headings():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE) if anchor and target.exists() else []
            anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
