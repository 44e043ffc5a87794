"""The demo: two good nights, a bad one, and its repair."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from unittest.mock import patch

from rich import box
from rich.console import Console
from rich.status import Status
from rich.table import Column, Table
from rich.text import Text

from dayclose.closing import Request, close
from dayclose.demo.bank.books import Books
from dayclose.demo.bank.totals import true_totals
from dayclose.demo.sandbox import Sandbox, private_bank, without_users_settings
from dayclose.errors import DaycloseError, Refused
from dayclose.warehouse.database import connect, scalar
from dayclose.warehouse.scratch import scratch_server


@dataclass(frozen=True)
class Night:
    day: date
    label: str
    story: str
    spoil: str | None = None


NIGHTS = (
    Night(date(2026, 1, 14), "good", "The first close, on an empty warehouse."),
    Night(date(2026, 1, 15), "good", "An ordinary night."),
    Night(date(2026, 1, 16), "spoiled", "The core's extract loses a loan. dbt will not notice.", "ledger-mismatch"),
    Night(date(2026, 1, 16), "repaired", "The core sends the day again, whole."),
)


@dataclass(frozen=True)
class Morning:
    """What the ledger says of a night, and what a reader of the marts then sees."""

    state: str
    latest: date
    loans_vnd: Decimal
    npl_ratio: Decimal


def tell() -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    console.print("Starting a private PostgreSQL; the first time, it is downloaded.")
    report = Table(
        *("night", "sources", "close", "readers see"),
        *(Column(heading, justify="right") for heading in ("loans, bn VND", "NPL", "took")),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        padding=(0, 1, 0, 0),
    )
    with without_users_settings(), scratch_server() as server:
        databases = {"warehouse_uri": server.create_database("warehouse"), "core_uri": server.create_database("core")}
        with private_bank(**databases) as bank:
            for night in NIGHTS:
                console.print(f"\n{night.day}  {night.story}", style="bold")
                started = time.monotonic()
                morning = _close(console, bank, night)
                report.add_row(
                    *(str(night.day), night.label, morning.state, str(morning.latest)),
                    *(f"{morning.loans_vnd / 10**9:,.3f}", f"{morning.npl_ratio:.2%}"),
                    f"{time.monotonic() - started:.1f} s",
                    style="red" if night.spoil else None,
                )
    console.print("", report, "", sep="\n")
    console.print("Each morning, the loans that readers saw equalled the bank's books to the dong.")


def _close(console: Console, bank: Sandbox, night: Night) -> Morning:
    bank.prepare(Books(night.day), night.spoil)
    try:
        with _progress(console):
            close(bank.pipeline, night.day, Request(actor="demo"))
    except Refused as refusal:
        if not night.spoil:
            raise
        console.print(f"  {refusal}", style="red", soft_wrap=True)
    morning = _look(bank, night.day)
    if (morning.latest == night.day) == bool(night.spoil):
        raise DaycloseError(f"after the {night.label} night of {night.day}, readers see {morning.latest}")
    if morning.loans_vnd != (true := true_totals(Books(morning.latest)).loans_vnd):
        raise DaycloseError(f"readers see loans of {morning.loans_vnd} on {morning.latest}, but the books say {true}")
    return morning


def _look(bank: Sandbox, day: date) -> Morning:
    with connect(bank.pipeline.warehouse) as db:
        state = scalar(db, "select state from dayclose.dates where business_date = %s", day)
        marts = "select business_date, loans_vnd, npl_ratio from bank.mart_npl_ratio order by 1 desc limit 1"
        return Morning(state, *db.execute(marts).fetchall()[0])


class _Progress(logging.Handler):
    """Prints each step of a close. Each model and check only flashes by, as there are dozens."""

    def __init__(self, console: Console, status: Status) -> None:
        super().__init__()
        self._console, self._status = console, status

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if message.startswith(" "):
            self._status.update(Text(message.strip(), no_wrap=True, overflow="ellipsis"))
        else:
            self._console.print(f"  {message}", soft_wrap=True)
            self._status.update("")


@contextmanager
def _progress(console: Console) -> Iterator[None]:
    log = logging.getLogger("dayclose")
    with console.status("") as status, patch.object(log, "handlers", [_Progress(console, status)]):
        yield
