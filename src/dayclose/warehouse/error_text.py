"""Words a database error for the ledger, which must keep no business data."""

import re

import psycopg

# SQLSTATE classes whose primary message names objects and settings only. A violated constraint (23) quotes its row
# in DETAIL, which is never kept.
_CLASSES_WITHOUT_VALUES = {
    *("08", "0A", "0B", "0L", "0P", "20", "21", "23", "24", "25", "26", "27", "28", "2B", "2D", "34", "3B", "3D"),
    *("3F", "40", "42", "44", "53", "55", "57", "58", "72", "F0"),
}
# Data exceptions and program limits: PostgreSQL's own words, around the value at fault.
_CLASSES_WITH_VALUES = {"22", "54"}

# A value may hold quotes itself, so this runs from the first quote to the last. A translated message has other quotes.
_QUOTE = '["«»„“”「」]'
_QUOTED = re.compile(f"{_QUOTE}.*{_QUOTE}|{_QUOTE}.*", re.DOTALL)
_AFTER_COLON = re.compile("[:：].*", re.DOTALL)
_NUMBER = re.compile(r"[-+]?\b\d[\w.+-]*")
_PYTHON_STRING = re.compile(r"\bb['\"].*|(?<!\w)'.*", re.DOTALL)


def without_values(sqlstate: str | None, primary_message: str) -> str:
    """The primary message of an error, less whatever may have come from a row."""
    if not sqlstate:
        # The driver's own error: a lost connection, or a value that Python cannot hold.
        return _PYTHON_STRING.sub("…", primary_message)
    if sqlstate[:2] in _CLASSES_WITHOUT_VALUES:
        return primary_message
    if sqlstate[:2] in _CLASSES_WITH_VALUES:
        text = _QUOTED.sub("…", primary_message)
        text = _AFTER_COLON.sub("", text)
        return _NUMBER.sub("…", text)
    return _withheld(sqlstate)


def error_without_values(error: psycopg.Error) -> str:
    """As `without_values`. The whole error also shows a RAISE that gave itself one of PostgreSQL's own codes."""
    if error.sqlstate and error.diag.source_function == "exec_stmt_raise":
        return _withheld(error.sqlstate)
    return without_values(error.sqlstate, error.diag.message_primary or " ".join(str(error).split()))


def _withheld(sqlstate: str) -> str:
    return f"an error with SQLSTATE {sqlstate}, whose text may quote data and is only in the log"
