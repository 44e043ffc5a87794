"""What the marts should say, worked out from the books without SQL."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from dayclose.demo.bank.books import Books, exchange_rates


@dataclass(frozen=True, kw_only=True)
class Totals:
    loans_vnd: int
    """The sum of mart_loans.outstanding_vnd, and of mart_branch_balances.loans_vnd."""
    npl_vnd: int
    """mart_npl_ratio.npl_vnd."""
    deposits_vnd: int
    """The sum of mart_branch_balances.deposits_vnd."""
    transactions: int
    """The rows of fct_transactions."""


def true_totals(books: Books) -> Totals:
    rates = exchange_rates(books.day) | {"VND": Decimal(1)}

    def dong(amount: Decimal, currency: str) -> int:
        return int((amount * rates[currency]).to_integral_value(ROUND_HALF_UP))

    defaulters = {
        loan.customer_id for loan in books.loans() if loan.overdue_since and (books.day - loan.overdue_since).days > 90
    }
    return Totals(
        loans_vnd=sum(dong(loan.outstanding, loan.currency) for loan in books.loans()),
        npl_vnd=sum(dong(loan.outstanding, loan.currency) for loan in books.loans() if loan.customer_id in defaulters),
        deposits_vnd=sum(dong(account.balance, account.currency) for account in books.accounts()),
        transactions=sum(1 for _ in books.transactions()),
    )
