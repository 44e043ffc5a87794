"""Writes a day as the bank's systems hand it over, well or spoiled."""

import csv
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from pathlib import Path

import psycopg
from psycopg import sql

from dayclose.demo.bank.books import Books, Transaction

SPOILS = {
    "ledger-mismatch": "the loans extract lacks its largest loan, so the gate's loans_match_ledger fails",
    "duplicate-customers": "one person has two customer ids, so the gate's no_duplicate_customers fails",
    "failed-test": "a loan has an unknown product, so one dbt test of stg_loans fails",
    "model-error": "a loan has a term of zero, so the model int_loans_valued divides by zero",
    "short-file": "the payments file lacks a tenth of its rows, so the gate's payments_match_ledger fails",
    "cut-file": "the payments file ends in the middle of a row, so ingest refuses it",
    "not-closed": "the core's end of day has not finished, so the close waits",
}

_TABLES = {
    "eod_control": "closed boolean",
    "customers": "customer_id bigint, national_id text, full_name text, segment text, branch_id text, "
    "updated_at timestamp",
    "account_changes": "change_no bigint, operation text, account_no text, customer_id bigint, branch_id text, "
    "currency text, status text, balance numeric(18,2)",
    "loans": "loan_id bigint, customer_id bigint, branch_id text, product text, currency text, "
    "principal numeric(18,2), outstanding numeric(18,2), term_months integer, disbursed_on date, overdue_since date",
    "general_ledger": "gl_code text, branch_id text, currency text, balance numeric(20,2)",
}
_FIRST_LOAN = "loan_id = (select loan_id from loans where day = %(day)s order by outstanding desc, loan_id limit 1)"
_SPOILING_SQL = {
    "ledger-mismatch": f"delete from loans where day = %(day)s and {_FIRST_LOAN}",
    "duplicate-customers": "insert into customers select day, customer_id + 1000000000, national_id, upper(full_name), "
    "segment, branch_id, updated_at from customers where day = %(day)s and customer_id = 1",
    "failed-test": f"update loans set product = 'unknown' where day = %(day)s and {_FIRST_LOAN}",
    "model-error": f"update loans set term_months = 0 where day = %(day)s and {_FIRST_LOAN}",
    "not-closed": "update eod_control set closed = false where day = %(day)s",
}


def prepare_day(core_uri: str, inbox: Path, books: Books, spoil: str | None = None) -> None:
    """Replaces whatever the day held, so preparing it again without `spoil` repairs it."""
    if spoil is not None and spoil not in SPOILS:
        raise ValueError(f"{spoil!r} is not a way to spoil a day; choose from {', '.join(SPOILS)}")
    # The file comes first: a close that sees the day closed in the core must not read the old file.
    _write_payments(inbox, books, spoil)
    with psycopg.connect(core_uri) as core:
        core.execute("select pg_advisory_xact_lock(hashtext('dayclose.demo.bank'))")
        _replace_day(core, "customers", books, books.customers())
        _replace_day(core, "account_changes", books, account_changes(books))
        _replace_day(core, "loans", books, books.loans())
        _replace_day(core, "general_ledger", books, books.general_ledger())
        _replace_day(core, "eod_control", books, [(True,)])
        if spoil in _SPOILING_SQL:
            core.execute(_SPOILING_SQL[spoil], {"day": books.day})


def account_changes(books: Books) -> Iterator[tuple]:
    """The day's slice of the change table: its number in the day, I, U or D, and the row as the change left it."""
    return ((number, *change) for number, change in enumerate(_changes_since_yesterday(books), start=1))


def _changes_since_yesterday(books: Books) -> Iterator[tuple]:
    yesterday = replace(books, day=books.day - timedelta(days=1))
    applications = {account.account_no: account for account in yesterday.accounts() if not account.balance}
    for account in books.accounts():
        if account.balance:
            if account.customer_id % 4 == 0:  # a change during the day, which the evening's overrides
                yield ("U", *account._replace(balance=account.balance + 1000))
            yield ("U", *account)
        elif (before := applications.pop(account.account_no, None)) != account:
            yield ("U" if before else "I", *account)
    for withdrawn in applications.values():
        yield ("D", *withdrawn)


def _replace_day(core: psycopg.Connection, name: str, books: Books, rows: Iterable[tuple]) -> None:
    table = sql.Identifier(name)
    core.execute(sql.SQL("create table if not exists {} (day date not null, {})").format(table, sql.SQL(_TABLES[name])))
    core.execute(sql.SQL("create index if not exists {} on {} (day)").format(sql.Identifier(f"{name}_day"), table))
    core.execute(sql.SQL("delete from {} where day = %s").format(table), [books.day])
    with core.cursor().copy(sql.SQL("copy {} from stdin").format(table)) as copy:
        for row in rows:
            copy.write_row((books.day, *row))


def _write_payments(inbox: Path, books: Books, spoil: str | None) -> None:
    rows = books.transactions()
    if spoil == "short-file":
        rows = islice(rows, sum(1 for _ in books.transactions()) * 9 // 10)
    inbox.mkdir(parents=True, exist_ok=True)
    unfinished = inbox / f".{books.day}.{os.getpid()}.part"
    with unfinished.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(Transaction._fields)
        writer.writerows(rows)
        if spoil == "cut-file":
            file.write(f"{books.day:%Y%m%d}999999999,01000")
    unfinished.replace(inbox / f"txn_{books.day:%Y%m%d}.csv")
