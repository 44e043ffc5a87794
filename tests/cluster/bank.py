"""The bank example on the cluster, as its readers see it."""

from datetime import date

from dayclose.demo.bank.books import Books
from dayclose.demo.bank.totals import Totals, true_totals

FIRST_DAY = "2026-01-15"


def close(cluster, day):
    """Closes a date through Airflow. Returns the run and how it ended."""
    run = cluster.airflow().trigger("bank", date=day)
    return run, cluster.airflow().finish(run, timeout=600)


def expected_totals(day):
    return true_totals(Books(date.fromisoformat(day)))


def totals(cluster, day):
    ((loans, npl, deposits, transactions),) = cluster.sql(
        """select (select sum(outstanding_vnd) from bank.mart_loans where business_date = %(day)s),
            (select sum(npl_vnd) from bank.mart_npl_ratio where business_date = %(day)s),
            (select sum(deposits_vnd) from bank.mart_branch_balances where business_date = %(day)s),
            (select count(*) from bank.fct_transactions where business_date = %(day)s)""",
        {"day": day},
    )
    return Totals(loans_vnd=loans, npl_vnd=npl, deposits_vnd=deposits, transactions=transactions)


def marts(cluster):
    """A digest of every table that BI can read."""
    with cluster.connect("reader") as db:
        tables = db.execute("select table_name from information_schema.tables where table_schema = 'bank'").fetchall()
        digest = "select md5(string_agg(t::text, ',' order by t::text)) from bank.{} t"
        return {table: db.execute(digest.format(table)).fetchone() for (table,) in tables}
