"""Reads dates and times with no guess at the order of day and month, or at the zone."""

import re
from datetime import datetime, time
from zoneinfo import ZoneInfo

from dayclose.spec.columns import Column, Notation

TIME_TYPES = ("date", "timestamp", "timestamptz")

_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
CLOCK = r"(?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,6}0*)?)?"
_OFFSET = "(?:Z|[-+][0-9]{2}(?::?[0-9]{2})?)"
_PLAIN = {"date": _DAY, "timestamp": f"{_DAY}[ T]{CLOCK}", "timestamptz": f"{_DAY}[ T]{CLOCK}{_OFFSET}"}
_YEAR_FIRST = re.compile(
    rf"(?:([0-9]{{4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}})|((?:19|2[0-9]|99)[0-9]{{2}})([0-9]{{2}})([0-9]{{2}}))"
    rf"(?:[ T](?P<clock>{CLOCK}|[0-9]:[0-5][0-9](?::[0-5][0-9])?) ?(?P<offset>{_OFFSET})?)?"
)
_CLOCK_FORMATS = ("", " %H:%M:%S", " %H:%M", " %H:%M:%S.%f")


class TimeReader:
    def __init__(self, column: Column, notation: Notation, *, typed: bool) -> None:
        self._kind, self._typed = column.type, typed
        self._zone = ZoneInfo(notation.timezone) if notation.timezone else None
        self._setting = "date_format" if column.date_format or self._kind == "date" else "timestamp_format"
        self._format = None if typed else column.date_format or getattr(notation, self._setting) or notation.date_format
        self.plain = None if self._format else _PLAIN[self._kind]

    def read(self, text: str) -> str:
        if re.search(r":[0-9]{2}\.[0-9]{6}0*[1-9]", text):
            raise ValueError("is finer than a microsecond, which PostgreSQL would round; declare the column text")
        moment = self._formatted(text, self._format) if self._format else self._year_first(text)
        if self._kind == "timestamptz":
            return (moment if moment.tzinfo else self._in_zone(moment)).isoformat()
        if moment.tzinfo:
            raise ValueError(f"has a UTC offset, which {self._kind} would drop; declare the column timestamptz")
        if self._kind == "date" and moment.time() != time():
            raise ValueError("has a time of day, which date would drop; declare the column timestamp")
        return moment.date().isoformat() if self._kind == "date" else moment.isoformat()

    def _year_first(self, text: str) -> datetime:
        parts = _YEAR_FIRST.fullmatch(text)
        if not parts:
            remedy = f'set {self._setting}, like "%d/%m/%Y" or "%m/%d/%Y", or list it under null_values'
            raise ValueError(f"is not a {self._kind} written year first" + ("" if self._typed else f"; {remedy}"))
        year, month, day = filter(None, parts.groups()[:6])
        hour, _, rest = (parts["clock"] or "0:00").partition(":")
        try:
            return datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{hour:0>2}:{rest}{parts['offset'] or ''}")
        except ValueError:
            raise ValueError(f"is not a {self._kind}: a part of it is out of range") from None

    def _formatted(self, text: str, pattern: str) -> datetime:
        for clock in ("",) if re.search("%[HITXc]", pattern) else _CLOCK_FORMATS:
            try:
                moment = datetime.strptime(text, pattern + clock)
            except ValueError:
                continue
            # Without separators, strptime would take 1122026 for 11 February as readily as for 1 December.
            if not text.isdigit() or len(text) == len(moment.strftime(pattern.replace("%Y", "0000"))):
                return moment
        raise ValueError(f'is not a {self._kind} in the format "{pattern}"; check {self._setting}')

    def _in_zone(self, moment: datetime) -> datetime:
        if not self._zone:
            raise ValueError("names no UTC offset; set timezone, or declare the column timestamp")
        moment = moment.replace(tzinfo=self._zone)
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise ValueError(f"falls in a clock change in {self._zone}; have it sent with its UTC offset")
        return moment
