"""The manual's examples run, and its links lead somewhere."""

import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import jsonschema
import pytest
import yaml

from dayclose.cli import build_parser
from dayclose.demo.sandbox import copy_example, private_bank
from dayclose.spec.loader import load_pipeline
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


def test_the_readmes_start(tmp_path):
    project = Folder(tmp_path / "theirs", {"models/one.sql": "select 1 as n"}).path / "dbt"
    (script,) = blocks("../README.md", "sh")
    assert "published 1 relation" in shell("exec 2>&1\n" + script.replace("path/to/project", str(project)), tmp_path)


def test_the_bank_by_hand_with_the_gates_example_and_the_commands_on_history(warehouse_uri, new_database, tmp_path):
    with private_bank(warehouse_uri=warehouse_uri, core_uri=new_database()) as bank:
        (tmp_path / "pipelines").mkdir()
        (tmp_path / "pipelines/bank").symlink_to(bank.pipeline.folder)
        spec = bank.pipeline.folder / "pipeline.yaml"
        spec.write_text(yaml.safe_dump(yaml.safe_load(spec.read_text()) | yaml.safe_load(blocks("gate.md", "yaml")[0])))

        output = shell(blocks("examples.md", "sh")[0] + "".join(blocks("history.md", "sh")), tmp_path)

    assert re.search(r"pass +card_payments_have_memos|card_payments_have_memos +pass", output)
    assert re.search(r"2026-01-15 +stale +3 .*\n *2026-01-16 +skipped", output)
    assert "npl_ratio" in output
    assert re.search(r"bank +\| 2026-01-15 .*\| t +\| f", output)


def test_the_shops_three_pipelines(warehouse, tmp_path):
    for name in ("orders", "users", "rfm"):
        copy_example(name, tmp_path / "pipelines")
    shell(blocks("examples.md", "sh")[1], tmp_path)
    assert values(warehouse, "select count(distinct business_date) from rfm.rfm_scores") == [2]


@pytest.mark.parametrize("page", ["sources.md", "gate.md", "airflow.md"])
def test_each_piece_of_yaml_is_valid_in_a_pipeline(page, tmp_path):
    assert blocks(page, "yaml")
    for piece in blocks(page, "yaml"):
        if piece.startswith(("file:", "columns:")):
            rest = "columns: {amount: numeric}" if piece.startswith("file:") else "file: {path: a.csv}"
            piece = "sources:\n  orders:\n" + textwrap.indent(piece + rest, "    ")
        (tmp_path / "pipeline.yaml").write_text("name: shop\ndbt: {}\npublish: {schema: shop}\n" + piece)
        assert yaml.safe_load(piece).keys() <= load_pipeline(tmp_path).model_fields_set


def test_each_command_line_has_real_options():
    text = "".join(page.read_text() for page in PAGES)
    commands = next(action.choices for action in build_parser()._actions if action.choices)
    lines = re.findall(rf"(?:^ *|`)(?:dayclose )?({'|'.join(commands)}) ([^`\n]*--[^`\n]*)", text, re.MULTILINE)
    assert len(lines) > 25
    for command, rest in lines:
        known = commands[command].format_help() if command != "phase" else "--date --run"
        assert [option for option in re.findall(r"--[a-z-]+", rest) if option not in known] == [], (command, rest)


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
