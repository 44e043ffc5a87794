"""Each value is loaded as written or refused; none is changed on its way into PostgreSQL."""

import random
from decimal import Decimal

import pytest

from dayclose.errors import Refused

MONEY = "numeric(18,2)"
COMMA, POINT = {"decimal_mark": ","}, {"decimal_mark": "."}
DAY_FIRST = {"date_format": "%d/%m/%Y"}


@pytest.fixture
def column(load_file):
    def column(kind, *values, **settings):
        content = "value|n\n" + "".join(f"{value}|1\n" for value in values)
        return [value for value, _ in load_file(content, {"value": kind, "n": "int"}, **settings)]

    return column


@pytest.mark.parametrize(
    ("kind", "written", "settings", "stored"),
    [
        (MONEY, "9999999999999999.99", {}, "9999999999999999.99"),
        (MONEY, "1.5000", {}, "1.50"),
        (MONEY, "1,234,567.8", {}, "1234567.80"),
        (MONEY, "1\u202f234.50", {}, "1234.50"),
        (MONEY, "(12.30)", {}, "-12.30"),
        (MONEY, "12.30-", {}, "-12.30"),
        (MONEY, "−.5", {}, "-0.50"),
        (MONEY, "+000012", {}, "12.00"),
        (MONEY, "1.230", POINT, "1.23"),
        (MONEY, "1.230", COMMA, "1230.00"),
        (MONEY, "1,23", COMMA, "1.23"),
        (MONEY, "-", {"null_values": ["-"]}, None),
        ("numeric", "0.123", {}, "0.123"),
        ("bigint", "12.0", {}, "12"),
        ("bigint", "25.000", COMMA, "25000"),
        ("float8", "1.5E-3", {}, "0.0015"),
        ("text", "00123", {}, "00123"),
        ("text", "NULL", {}, "NULL"),
        ("varchar(3)", "Việ", {}, "Việ"),
        ("boolean", "Y", {}, "true"),
        ("date", "20260403", {}, "2026-04-03"),
        ("date", "2026/4/3", {}, "2026-04-03"),
        ("date", "2026-04-03 00:00:00", {}, "2026-04-03"),
        ("date", "03/04/2026", DAY_FIRST, "2026-04-03"),
        ("date", "03/04/2026", {"date_format": "%m/%d/%Y"}, "2026-03-04"),
        ("date", "03-APR-26", {"date_format": "%d-%b-%y"}, "2026-04-03"),
        ({"type": "date", "date_format": "%d%m%Y"}, "03042026", DAY_FIRST, "2026-04-03"),
        ("time", "9:05", {}, "09:05:00"),
        ("timestamp", "03/04/2026 9:05", DAY_FIRST, "2026-04-03 09:05:00"),
        ("timestamp", "4/3/2026 9:05 PM", {"timestamp_format": "%m/%d/%Y %I:%M %p"}, "2026-04-03 21:05:00"),
        ("timestamptz", "2026-04-03T09:05:00.250+07:00", {}, "2026-04-03 02:05:00.25+00"),
        ("timestamptz", "2026-04-03 09:05", {"timezone": "Asia/Ho_Chi_Minh"}, "2026-04-03 02:05:00+00"),
    ],
)
def test_read(column, kind, written, settings, stored):
    assert column(kind, written, "", **settings) == [stored, None]


@pytest.mark.parametrize(
    ("kind", "written", "settings", "cause"),
    [
        (MONEY, "0.005", {}, "would be rounded"),
        (MONEY, "1.234", {}, 'would be rounded.*set decimal_mark to ","'),
        (MONEY, "1.230", {}, "could have three decimals or a thousands separator; set decimal_mark"),
        (MONEY, "-1,230", {}, "could have three decimals"),
        (MONEY, "12,50", {}, 'set decimal_mark to ","'),
        (MONEY, "12.50", COMMA, 'set decimal_mark to "."'),
        (MONEY, "1,23,4.50", {}, "is not a number"),
        (MONEY, "1.23457E+11", {}, "a spreadsheet may have rounded it"),
        (MONEY, "NaN", {}, "null_values"),
        (MONEY, "1_000", {}, "is not a number"),
        (MONEY, "(-5)", {}, "is not a number"),
        (MONEY, "5%", {}, "is not a number"),
        (MONEY, "10000000000000000", {}, "overflow"),
        ("numeric", "1.234", {}, "could have three decimals"),
        ("numeric(9)", "1.5", {}, "would be rounded"),
        ("bigint", "25.000", {}, "could have three decimals"),
        ("bigint", "00123", {}, "leading zeros; declare the column text"),
        ("bigint", "0x1F", {}, "is not a number"),
        ("float8", "Infinity", {}, "is not a number"),
        ("varchar(3)", "abc  ", {"trim": False}, "too long"),
        ("boolean", "maybe", {}, "invalid input"),
        ("uuid", "123", {}, "invalid input"),
        ("jsonb", "{a", {}, "invalid input"),
        ("date", "03/04/2026", {}, "set date_format"),
        ("date", "today", {}, "set date_format"),
        ("date", "46037", {}, "set date_format"),
        ("date", "01021012", {}, "set date_format"),
        ("date", "2026-04-03 10:00", {}, "has a time of day"),
        ("date", "31/02/2026", DAY_FIRST, "check date_format"),
        ("date", "1122026", {"date_format": "%d%m%Y"}, "check date_format"),
        ("time", "now", {}, "is not a time"),
        ("timestamp", "yesterday", {}, "set timestamp_format"),
        ("timestamp", "2026-04-03 09:05:00+07", {}, "declare the column timestamptz"),
        ("timestamp", "2026-04-03 09:05:00.1234567", {}, "finer than a microsecond"),
        ("timestamptz", "2026-04-03 09:05:00", {}, "set timezone"),
        ("timestamptz", "2026-10-25 01:30:00", {"timezone": "Europe/London"}, "clock change"),
    ],
)
def test_refused(column, kind, written, settings, cause):
    with pytest.raises(Refused, match=f"txn.csv, line 3, column value: .*{cause}"):
        column(kind, "", written, **settings)


def test_another_value_of_the_column_can_show_the_decimal_mark(column, monkeypatch):
    monkeypatch.setattr("dayclose.sources.text.BATCH_BYTES", 10)
    assert column("numeric", "1.234", *["7"] * 20, "12.5")[0] == "1.234"
    with pytest.raises(Refused, match=r"line 2, column value: '1\.234' could have"):
        column("numeric", "1.234", *["7"] * 20, "1 000")


@pytest.mark.parametrize(("mark", "group"), [(".", ","), (",", "."), (",", " "), (".", "'"), (",", "")])
def test_random_amounts_are_exact_in_each_notation(column, mark, group):
    rng = random.Random(7)
    amounts = [Decimal(rng.randrange(-(10**size), 10**size)).scaleb(-2) for size in rng.choices(range(19), k=500)]
    written = [f"{amount:,}".translate({ord(","): group, ord("."): mark}) for amount in amounts]
    assert list(map(Decimal, column(MONEY, *written, decimal_mark=mark))) == amounts
