"""Parquet and JSON Lines."""

import gzip
import io
import json
import uuid
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet
import pytest

from dayclose.errors import Refused


def parquet(**columns):
    out = io.BytesIO()
    pyarrow.parquet.write_table(pa.table(columns), out, row_group_size=10_000)
    return out.getvalue()


@pytest.mark.parametrize(
    ("values", "kind", "stored"),
    [
        (pa.array([Decimal("9007199254740993.01")]), "numeric(18,2)", "9007199254740993.01"),
        (pa.array([Decimal("1.234")]), "numeric", "1.234"),
        (pa.array([Decimal("1E-10")]), "numeric", "0.0000000001"),
        (pa.array([0], pa.decimal128(38, 18)), "numeric(18,2)", "0.00"),
        (pa.array([0.1]), "float8", "0.1"),
        (pa.array([" 007\t"]).dictionary_encode(), "text", " 007\t"),
        (pa.array([""], pa.large_string()), "text", ""),
        (pa.array(["1.234,5"]), "numeric", "1234.5"),
        (pa.array([date(2026, 4, 3)]), "date", "2026-04-03"),
        (pa.array([3_042_026 + 10**7]), "date", "2026-04-13"),
        (pa.array([datetime(2026, 4, 3)], pa.timestamp("ns")), "date", "2026-04-03"),
        (
            pa.array([datetime(2026, 4, 3, tzinfo=UTC)], pa.timestamp("ns", "Asia/Ho_Chi_Minh")),
            "timestamptz",
            "2026-04-03 00:00:00+00",
        ),
        (pa.array([True]), "boolean", "true"),
        (pa.array([uuid.UUID(int=1).bytes], pa.uuid()), "uuid", str(uuid.UUID(int=1))),
        (pa.nulls(1), "numeric", None),
    ],
)
def test_parquet_values(load_file, values, kind, stored):
    content = parquet(Other=[1], VALUE=values)
    assert load_file(content, {"value": kind}, "a.parquet", decimal_mark=",", date_format="%d%m%Y") == [(stored,)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (parquet(n=[0.1]), ": the column n holds floating-point numbers.*written as a decimal"),
        (parquet(n=[Decimal(1)] * 20_000 + [Decimal("1.005")]), ", row 20001, column n: '1.005' would be rounded"),
        (parquet(n=[[1]]), ": the column n is list"),
        (parquet(m=[1]), ": no column n among 'm'"),
        (parquet(n=[1])[:-10], " is cut off or is not Parquet"),
        (b"", " is cut off or is not Parquet"),
    ],
    ids=range(6),
)
def test_parquet_refusals(load_file, content, message):
    with pytest.raises(Refused, match=f"a.parquet{message}"):
        load_file(content, {"n": "numeric(9,2)"}, "a.parquet")


def with_int96(values):
    out = io.BytesIO()
    # Arrow ends a batch with each row group of a dictionary column, and not of the others.
    table = pa.table({"n": pa.array(["1"] * len(values)).dictionary_encode(), "at": values})
    pyarrow.parquet.write_table(table, out, use_deprecated_int96_timestamps=True, row_group_size=7000)
    return out.getvalue()


@pytest.mark.parametrize("timezone", [None, "Asia/Ho_Chi_Minh"])
@pytest.mark.parametrize(
    ("moment", "kind", "stored"),
    [
        (datetime(2026, 1, 15, 3), "timestamptz", "2026-01-15 03:00:00+00"),
        (datetime(2026, 1, 15, 3), "timestamp", "2026-01-15 03:00:00"),
        (datetime.max, "timestamptz", "9999-12-31 23:59:59.999999+00"),
        (datetime.max, "timestamp", "9999-12-31 23:59:59.999999"),
        (datetime(9999, 12, 31), "date", "9999-12-31"),
        (datetime.min, "date", "0001-01-01"),
        (datetime(1969, 12, 31, 23, 59, 59, 1), "timestamptz", "1969-12-31 23:59:59.000001+00"),
    ],
)
def test_int96_is_utc_in_any_year(load_file, moment, kind, stored, timezone):
    content = with_int96(pa.array([moment, None], pa.timestamp("us")))
    assert load_file(content, {"at": kind}, "a.parquet", timezone=timezone) == [(stored,), (None,)]


def test_int96_is_never_rounded(load_file):
    content = with_int96(pa.array([0] * 20_000 + [7], pa.timestamp("ns")))
    with pytest.raises(Refused, match=r"row 20001, column at: .*finer than a microsecond"):
        load_file(content, {"n": "int", "at": "timestamptz"}, "a.parquet")
    assert load_file(content, {"at": "text"}, "a.parquet")[-1] == ("1970-01-01 00:00:00.000000007",)


def test_json_lines(load_file):
    content = (
        '\ufeff{"Amount": 9007199254740993.01, "rate": 1.234, "who": {"id": "007"}, "more": {"a": [1.10, "é"]}}\r\n\n'
        '{"amount": "12.5", "rate": 1e-7, "who": {"id": 42}, "more": "x\u2028y"}\n'
        '{"amount": null}'
    )
    columns = {"amount": "numeric(18,2)", "rate": "numeric", "id": {"type": "text", "from": "who.id"}, "more": "jsonb"}
    assert load_file(gzip.compress(content.encode()), columns, "a.jsonl.gz") == [
        ("9007199254740993.01", "1.234", "007", '{"a": [1.10, "é"]}'),
        ("12.50", "0.0000001", "42", '"x\u2028y"'),
        (None, None, None, None),
    ]


def test_text_arrives_unchanged(load_file):
    texts = [
        "",
        " ",
        " a\xa0",
        "a\r\nb\rc\n",
        "e\u0302\u0303",
        "\ufeffx",
        "\x1a\x85\u2028",
        "\\N",
        '="007"',
        "1E+11",
        None,
    ]
    lines = "".join(json.dumps({"t": text}, ensure_ascii=False) + "\r\n" for text in texts)
    for name, content in (("a.jsonl", lines), ("a.parquet", parquet(t=texts))):
        assert load_file(content, {"t": "text"}, name) == [(text,) for text in texts]


def test_a_json_number_is_not_read_by_the_declared_mark(load_file):
    content = '{"n": 1.234}\n{"n": "1.234"}\n{"n": 1e2}\n'
    assert load_file(content, {"n": "numeric"}, "a.jsonl", decimal_mark=",") == [("1.234",), ("1234",), ("100",)]


def test_a_json_number_does_not_settle_how_strings_are_written(load_file):
    with pytest.raises(Refused, match=r"line 2, column n: '25\.000' could have three decimals"):
        load_file('{"n": 1.5}\n{"n": "25.000"}\n', {"n": "numeric"}, "a.jsonl")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"n": 1', ", line 2: is cut off or is not JSON"),
        ('{"n": 1, "n": 2}', ", line 2: .*the key 'n' appears twice"),
        ('[{"n": 1}]', ", line 2: .*should be one JSON object"),
        ('{"n": NaN}', ", line 2, column n: 'NaN' is not a number"),
        ('{"n": 0.30000000000000004}', ", line 2, column n: .*would be rounded"),
        ('{"n": "25.000"}', ", line 2, column n: .*decimal_mark"),
        ('{"n": true}', ", line 2, column n: 'true' is not a number"),
        ('{"n": 1, "t": "\\u0000"}', ", line 2.*0x00"),
        ('{"n": 1, "t": "\\ud800"}', ", line 2, column t: has half of a surrogate pair"),
        ('{"m": 1}', ": no column n among 't'"),
    ],
)
def test_json_lines_refusals(load_file, line, message):
    with pytest.raises(Refused, match=f"a.jsonl{message}"):
        load_file(f'{{"t": ""}}\n{line}\n', {"n": "numeric(9,2)", "t": "text"}, "a.jsonl")
