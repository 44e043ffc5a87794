import pytest

from dayclose.errors import PassingFault, Refused
from dayclose.sources.values import Converter

COLUMNS = {"id": "int", "amount": "numeric(40,2)"}
TRAILER = {"pattern": r"^T;(?P<count>\d+);(?P<total>.+)", "column": "amount"}


@pytest.fixture
def parts(tmp_path):
    (tmp_path / "txn_20260115_b.csv").write_text("amount;id\n0.20;2\n")
    (tmp_path / "txn_20260115_a.csv").write_text("id,amount\n1,0.10\n")
    (tmp_path / "txn_20260114_a.csv").write_text("id,amount\n0,9.99\n")
    return {"path": "txn_{date:%Y%m%d}_*"}


def test_a_glob_reads_the_days_files_in_order_but_not_their_companions(load, parts, tmp_path):
    (tmp_path / "txn_20260115_done").touch()
    (tmp_path / "txn_20260115_ctl").write_text("ROWS=0002\r\nSUM=0.3\r\n")
    control = {"path": "txn_{date:%Y%m%d}_ctl", "pattern": r"ROWS=(?P<count>.+)\nSUM=(?P<total>.+)", "column": "amount"}
    file = parts | {"files": 2, "marker": "txn_{date:%Y%m%d}_done", "control": control}
    assert load(COLUMNS, file=file) == [("1", "0.10"), ("2", "0.20")]
    assert [(read["name"][13:], read["rows"]) for read in load.inputs] == [("a.csv", 1), ("b.csv", 1), ("ctl", 0)]
    (tmp_path / "txn_20260115_a.csv").write_text("id,amount\n")
    with pytest.raises(Refused, match="txn_20260115_ctl gives a count of 2, but the rows number 1"):
        load(COLUMNS, file=file)


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"path": "{date}.csv"}, PassingFault, r"there is no file /.*/2026-01-15\.csv; .*add `wait: \{\}`"),
        ({"marker": "done"}, PassingFault, "the marker /.*/done is not there"),
        ({"files": 3}, PassingFault, "matches 2 files, and `files` says 3"),
        ({"files": 3, "marker": "pipeline.yaml"}, Refused, "matches 2 files, and `files` says 3"),
        ({"files": 1}, Refused, "matches 2 files, and `files` says 1: txn_20260115_a.csv, txn_20260115_b.csv"),
    ],
)
def test_an_incomplete_delivery_fails_at_once(load, parts, settings, error, message):
    with pytest.raises(error, match=message):
        load(COLUMNS, file=parts | settings)


def test_a_file_sent_twice_is_refused(load, parts, tmp_path):
    (tmp_path / "txn_20260115_c.csv").write_text("id,amount\n1,0.10\n")
    with pytest.raises(Refused, match=r"_c\.csv is a copy of txn_20260115_a\.csv"):
        load(COLUMNS, file=parts)


@pytest.mark.parametrize("name", ["txn_20260115_a.csv", "txn_20260115_z.csv"])
def test_a_delivery_that_grows_while_it_is_read_is_tried_again(load, parts, tmp_path, monkeypatch, name):
    def sender_writes_on(self):
        with (tmp_path / name).open("a") as file:
            file.write("5,1\n")

    monkeypatch.setattr(Converter, "finish", sender_writes_on)
    with pytest.raises(PassingFault, match="changed while"):
        load(COLUMNS, file=parts)


@pytest.mark.parametrize(
    ("trailer", "refusal"),
    [
        (f"T;3;{10**30},03", None),
        (f"T;4;{10**30},03", "gives a count of 4, but the rows number 3"),
        (f"T;3;{10**30},04", f"gives a total of {10**30}.04, but the column amount adds up to {10**30}.03"),
        ("T;3;many", "the total 'many' is not a number"),
        ("4;1,00", "does not match control.pattern"),
    ],
)
def test_a_trailers_count_and_total_are_checked_exactly(load_file, trailer, refusal):
    content = f"id;amount\n1;{10**30},01\n2;0,02\n3;\n{trailer}"
    settings = {"trailer_rows": 1, "control": TRAILER, "decimal_mark": ","}
    if refusal:
        with pytest.raises(Refused, match=f"the trailer of txn.csv.* {refusal}"):
            load_file(content, COLUMNS, **settings)
    else:
        assert len(load_file(content, COLUMNS, **settings)) == 3


def test_a_day_may_be_empty_if_min_rows_says_so(load_file):
    assert load_file("id,amount\n", COLUMNS, min_rows=0) == []
