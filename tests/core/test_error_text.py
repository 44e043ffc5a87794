import psycopg
import pytest

from dayclose.errors import Refused
from dayclose.warehouse.error_text import error_without_values, without_values

WITHHELD = "an error with SQLSTATE {}, whose text may quote data and is only in the log"


@pytest.mark.parametrize(
    ("sqlstate", "message", "kept"),
    [
        ("42P01", 'relation "t2" does not exist', 'relation "t2" does not exist'),
        ("23505", 'duplicate key value violates unique constraint "pk"', None),
        ("22012", "division by zero", None),
        ("22P02", 'invalid input syntax for type integer: "111-11-1111"', "invalid input syntax for type integer"),
        ("22003", 'value "Ann "the boss"\nLee" is out of range for type int4', "value … is out of range for type int4"),
        ("22008", "date field value out of range: 1984-02-30", "date field value out of range"),
        ("2202E", "index 1111 out of valid range, 0..3", "index … out of valid range, …"),
        ("22003", "Wert »Ann« ist außerhalb des gültigen Bereichs", "Wert … ist außerhalb des gültigen Bereichs"),
        ("P0001", "Ann Lee is overdrawn", WITHHELD.format("P0001")),
        ("XX000", "parse error at Ann Lee", WITHHELD.format("XX000")),
        ("AB123", "Ann Lee", WITHHELD.format("AB123")),
        (None, 'connection to server at "db", port 5432 failed: Connection refused', None),
        (None, "can't parse date 'Ann Lee': unknown", "can't parse date …"),
    ],
)
def test_values_are_dropped_and_names_are_kept(sqlstate, message, kept):
    assert without_values(sqlstate, message) == (kept or message)


def test_user_code_cannot_pass_for_postgresql(server):
    with psycopg.connect(server.uri()) as db, pytest.raises(psycopg.Error) as raised:
        db.execute("do $$ begin raise check_violation using message = 'Ann Lee'; end $$")

    assert error_without_values(raised.value) == WITHHELD.format("23514")


def test_the_ledgers_text_defaults_to_the_message():
    assert Refused("no rows").for_ledger == "no rows"
    error = Refused("'Ann' is bad", for_ledger="the value is bad")
    assert (str(error), error.for_ledger) == ("'Ann' is bad", "the value is bad")
