"""Checks a delivery against the sender's own count and total."""

import re
from decimal import MAX_PREC, Decimal, localcontext

from dayclose.errors import Refused
from dayclose.sources.batch import Batch, shown
from dayclose.sources.numbers import NumberReader
from dayclose.spec.columns import ColumnType
from dayclose.spec.sources import File


class Tally:
    def __init__(self, spec: File) -> None:
        self._control, self._mark = spec.control, spec.decimal_mark
        self._counted = {"count": Decimal(), "total": Decimal()}

    def add(self, batch: Batch) -> None:
        self._counted["count"] += len(batch.positions)
        if self._control and self._control.column:
            amounts = batch.columns[self._control.column].drop_null().to_pylist()
            with localcontext(prec=MAX_PREC):
                self._counted["total"] += sum(map(Decimal, amounts))

    def check(self, where: str, text: str) -> None:
        """Compares what was added since the last check with what `text` says."""
        assert self._control
        stated = re.search(self._control.pattern, text, re.MULTILINE)
        if not stated:
            fault, guess = f"{where} does not match control.pattern", "the delivery may be cut off"
            raise Refused(f"{fault}: {shown(text)}; {guess}", for_ledger=f"{fault}; {guess}")
        for figure, written in stated.groupdict("").items():
            try:
                expected = Decimal(NumberReader(ColumnType("numeric"), self._mark or ".").read(written.strip()))
            except ValueError as error:
                place = f"{where}: the {figure}"
                raise Refused(f"{place} {shown(written)} {error}", for_ledger=f"{place} {error}") from None
            if expected != self._counted[figure]:
                found = "rows number" if figure == "count" else f"column {self._control.column} adds up to"
                raise Refused(
                    f"{where} gives a {figure} of {expected:f}, but the {found} {self._counted[figure]:f}; "
                    "have the delivery sent again"
                )
        self._counted = dict.fromkeys(self._counted, Decimal())
