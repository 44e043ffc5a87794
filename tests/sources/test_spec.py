import pytest

from dayclose.errors import ConfigError

FILE = {"path": "a.csv"}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"columns": {"Business_Date": "date"}}, "dayclose adds business_date itself"),
        ({"columns": {"n": "int); drop table x; --"}}, "is not a type"),
        ({"columns": {"n": "numeric(18"}}, 'Quote "numeric'),
        ({"columns": {"n": "timestamp(3)"}}, "take sizes"),
        ({"columns": {"n" * 64: "int"}}, "63 bytes"),
        ({"sql": "select 1"}, "exactly one of file, sql, http"),
        ({"file": None, "sql": "select 1"}, "need a connection"),
        ({"file": {"path": "{date.year}.csv"}}, "only the date can be filled in"),
        ({"file": FILE | {"date_format": "dd/mm/yyyy"}}, "does not spell a year"),
        ({"file": FILE | {"timestamp_format": "%d/%m/%Y %I:%M"}}, "%I needs %p"),
        ({"file": FILE | {"timestamp_format": "%d/%m/%Y %H:%M %Z"}}, "%Z"),
        ({"file": FILE | {"encoding": "base64"}}, "is not an encoding"),
        ({"file": FILE | {"timezone": "Hanoi"}}, "is not a time zone"),
        ({"file": FILE | {"control": {"pattern": "(?P<count>.+)"}}}, "set trailer_rows"),
        ({"file": FILE | {"control": {"path": "c", "pattern": "(?P<total>.+)", "column": "m"}}}, "column m should be"),
        ({"file": FILE | {"wait": {"warn_after": "4h"}}}, "before the timeout"),
    ],
)
def test_mistakes(declare, source, message):
    with pytest.raises(ConfigError, match=f"sources.txn.*{message}"):
        declare(sources={"txn": {"file": FILE, "columns": {"n": "int"}} | source})


def test_a_wait_is_of_one_kind(declare):
    with pytest.raises(ConfigError, match="exactly one of sql, file, task"):
        declare(wait=[{"timeout": "1h"}])
