"""Mistakes in pipeline.yaml, connections and the ledger's format."""

import pytest

from dayclose.spec.loader import load_pipeline
from dayclose.warehouse import migrate
from tests.support.project import MON, Folder, dayclose, values

VALID = "name: shop\ndbt: {project: dbt}\npublish:\n  schema: shop\n"


def nested_aliases(first, container, levels):
    lines = [f"    v{n + 1}: &v{n + 1} {container.format(', '.join([f'*v{n}'] * 10))}\n" for n in range(levels)]
    return f"name: shop\npublish: {{schema: shop}}\ndbt:\n  vars:\n    v0: &v0 {first}\n" + "".join(lines)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (VALID + "  selct: marts\n", "pipeline.yaml:5: publish.selct: is not a known key"),
        (VALID.replace("name: shop", "name: My Shop"), "pipeline.yaml:1: name: 'My Shop' is not a usable name"),
        ("name: shop\ndbt: {}\n", "publish: is required"),
        (VALID + "name: other\n", "pipeline.yaml:5: name: appears twice"),
        (
            VALID + "retention: {days: 0}\n",
            "pipeline.yaml:5: retention.days: Input should be greater than or equal to 1",
        ),
        (
            VALID + "wait:\n  - {connection: core, sql: select 1, timeout: soon}\n",
            ":6: wait[0].timeout: 'soon' is not a",
        ),
        (VALID + "gate: [\n", "pipeline.yaml:6: expected the node content"),
        (VALID + "gate: &gate [*gate]\n", "pipeline.yaml:5: is nested over 50 deep; an alias"),
        (VALID + "retention: &r {<<: *r}\n", "pipeline.yaml:5: is nested over 50 deep; an alias"),
        pytest.param(VALID + "gate: " + "[" * 600 + "]" * 600, "is nested over 50 deep", id="deep"),
        pytest.param(nested_aliases("x", "[{}]", 9), "over 50,000 keys and values", id="aliases"),
        pytest.param(nested_aliases("{a: b}", "{{<<: [{}]}}", 9), "over 50,000 keys and values", id="merges"),
        pytest.param(nested_aliases("x" * 3000, "[{}]", 3), "2,000,000 characters", id="long text"),
        (VALID + "schedule: {after: [till, shop]}\n", "pipeline.yaml:5: schedule: after names shop itself"),
        ("", "the file: should be a mapping"),
        (VALID, "dbt.project: there is no dbt_project.yml in"),
    ],
)
def test_a_mistake_is_reported_with_its_file_key_and_cause(tmp_path, text, expected):
    (tmp_path / "pipeline.yaml").write_text(text)

    assert expected in dayclose("check", tmp_path, expect=2)


def test_ordinary_anchors_work(tmp_path):
    sources = "sources:\n  a: &a {file: {path: a.csv}, columns: {id: int}}\n  b: {<<: *a, min_rows: 0}\n  c: *a\n"
    (tmp_path / "pipeline.yaml").write_text(VALID + sources)

    assert [source.min_rows for source in load_pipeline(tmp_path).sources.values()] == [1, 0, 1]


def test_check_needs_no_warehouse_and_says_how_the_project_differs_from_dbt(shop, monkeypatch):
    monkeypatch.delenv("AIRFLOW_CONN_WAREHOUSE")

    summary = shop("check")

    assert "dated, so that each close owns only its date: sales\n" in summary
    assert "views that are published as tables of the checked rows: summary\n" in summary
    assert "Dates must run in order, because:\n  balances builds on its previous version" in summary
    assert "set AIRFLOW_CONN_WAREHOUSE" in shop.run(MON, expect=2)
    shop.configure(gate=[{"name": "lost", "no_rows": "select from {{ ref('misspelt') }}"}])
    assert "misspelt" in shop("check", expect=2)


def test_scratch_leaves_the_users_warehouse_alone(tmp_path, warehouse):
    Folder(tmp_path, {"models/one.sql": "select 1 as n"}).run(MON, "--scratch")

    assert values(warehouse, "select nspname from pg_namespace where nspname ~ '^(dayclose|shop)'") == []


def test_a_ledger_is_migrated_forwards_and_never_used_by_an_older_release(tmp_path, warehouse, monkeypatch):
    folder = Folder(tmp_path / "shop", {"models/one.sql": "select 1 as n"})
    folder.run(MON)
    script = tmp_path / "next.sql"
    script.write_text("alter table dayclose.runs add column note text default 'migrated'")

    with monkeypatch.context() as newer:
        newer.setattr(migrate, "MIGRATIONS", [*migrate.MIGRATIONS, script])
        folder("prune")
        folder("prune")

    assert values(warehouse, "select note from dayclose.runs") == ["migrated"]
    assert "upgrade dayclose" in folder.run(MON, expect=2)
