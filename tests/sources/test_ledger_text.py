"""A refusal shows its value in the terminal, and keeps it out of the ledger."""

import json

import pytest

from dayclose.errors import DaycloseError
from tests.support.project import MON, Folder, values

SSN = "111-11-1111"
CONTROL = {"trailer_rows": 1, "control": {"pattern": "T,(?P<count>.+)"}}


@pytest.mark.parametrize(
    ("content", "kind", "settings", "kept"),
    [
        (f"a,b\nx,{SSN}\n", "int", {}, "line 2, column b: the value is not a number"),
        (f"a,b\nx,{SSN}\n", "date", {}, "line 2, column b: the value is not a date"),
        (f"a,b\nx,{SSN}\n", "varchar(3)", {}, "line 2, column b: the value is too long"),
        (f"a,b\nx,{SSN}\n", "uuid", {}, "line 2, column b: invalid input syntax for type uuid. Correct"),
        ("a,b\nx,{a111}\n", "jsonb", {}, "line 2, column b: invalid input syntax for type json. Correct"),
        ("a,b\nx,111111\n", "smallint", {}, "line 2, column b: value … is out of range"),
        ("a,b\nx,111.111\n", "numeric", {}, "line 2, column b: the value could have three decimals"),
        ("a,b\nx,1.111E+11\n", "text", {}, "line 2, column b: the value is a number that a spreadsheet"),
        (f"a,b\n{SSN}\n", "text", {}, "line 2: the line has 1 fields"),
        (f'a,b\n"x"y,{SSN}\n', "text", {}, "line 2: the line has a stray"),
        (f"a,b\nx,{SSN}", "text", {}, "line 2: the line has no line end"),
        ("a,b,c\nTotal,,111\n", "text", {}, "line 2: the line looks like a total"),
        (f"a,b\nx,{SSN}\n", "text", {"trailer_rows": 1}, "line 2: the line reads as a row"),
        (f"a,b\nx,{SSN}\n", "text", {"trailer_rows": 1, "trailer_pattern": "T"}, "line 2: the line does not match"),
        (f"a,b\nx,{SSN}\n", "text", CONTROL, "does not match control.pattern"),
        (f"a,b\nT,{SSN}\n", "text", CONTROL, "the count is not a number"),
        (f"x,{SSN}\n", "text", {}, "line 1: the line names none of the columns"),
        (f"a,{SSN}\n", "text", {}, "line 1: no column b"),
        (f'["{SSN}"]\n', "text", {"format": "jsonl"}, "line 1: the value should be one JSON object"),
        (f'{{"{SSN}": 1, "{SSN}": 2}}\n', "text", {"format": "jsonl"}, "line 1: a key appears twice"),
    ],
)
def test_files(load_file, content, kind, settings, kept):
    with pytest.raises(DaycloseError) as refusal:
        load_file(content, {"a": "text", "b": kind}, **settings)

    assert "111" in str(refusal.value)
    assert "111" not in refusal.value.for_ledger
    assert refusal.value.for_ledger.startswith("bank 2026-01-15, source txn: ")
    assert kept in refusal.value.for_ledger


def test_queries(load, database, monkeypatch):
    monkeypatch.setenv("AIRFLOW_CONN_CORE", database)
    with pytest.raises(DaycloseError, match=SSN) as refusal:
        load({"n": "int"}, connection="core", sql=f"select '{SSN}'::text::int as n")

    assert refusal.value.for_ledger.endswith("the query on core failed: invalid input syntax for type integer")


def test_neither_the_ledger_nor_the_termination_message_has_the_value(tmp_path, warehouse, monkeypatch):
    monkeypatch.setenv("DAYCLOSE_TERMINATION_LOG", str(tmp_path / "ended"))
    folder = Folder(tmp_path, {}, sources={"people": {"file": {"path": "people.csv"}, "columns": {"id": "int"}}})
    (tmp_path / "people.csv").write_text(f"id\n{SSN}\n")

    assert SSN in folder.run(MON, expect=3)

    events = values(warehouse, "select message from dayclose.events where message is not null")
    for message in [*events, json.loads((tmp_path / "ended").read_text())["message"]]:
        assert "line 2, column id: the value is not a number" in message
    assert SSN not in str(events)
