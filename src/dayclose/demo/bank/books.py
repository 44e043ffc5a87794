"""The bank's true books. Each row follows from the date and the bank's size, so days can be made in any order."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from random import Random
from typing import NamedTuple

BRANCHES = ("HN01", "HN02", "HP01", "DN01", "SG01", "SG02", "CT01")
LOANS_GL, DEPOSITS_GL, PAYMENTS_GL = "2111", "4211", "5191"
_VND_PER_UNIT = {"VND": 1, "USD": 25_400, "EUR": 27_600}
_FAMILY_NAMES = ("Nguyễn", "Trần", "Lê", "Phạm", "Hoàng", "Vũ", "Đặng", "Bùi")
_GIVEN_NAMES = ("Văn An", "Thị Bình", "Minh Châu", "Quốc Dũng", "Thu Hà", "Gia Huy", "Ngọc Lan", "Đức Thắng")
_PAYMENTS_PER_CUSTOMER = (2.3, 2.0, 2.0, 2.0, 2.4, 1.3, 0.9)  # Monday first
_APPLICATION_DAYS = 5


class Customer(NamedTuple):
    customer_id: int
    national_id: str
    full_name: str
    segment: str
    branch_id: str
    updated_at: datetime


class Account(NamedTuple):
    account_no: str
    customer_id: int
    branch_id: str
    currency: str
    status: str
    balance: Decimal


class Loan(NamedTuple):
    loan_id: int
    customer_id: int
    branch_id: str
    product: str
    currency: str
    principal: Decimal
    outstanding: Decimal
    term_months: int
    disbursed_on: date
    overdue_since: date | None


class Transaction(NamedTuple):
    txn_id: int
    account_no: str
    booked_on: date
    channel: str
    direction: str
    amount: Decimal
    memo: str | None


class LedgerBalance(NamedTuple):
    gl_code: str
    branch_id: str
    currency: str
    balance: Decimal


def exchange_rates(day: date) -> dict[str, Decimal]:
    """Dong for one unit of each foreign currency."""
    rates = {}
    for currency in ("USD", "EUR"):
        drift = 0.02 * math.sin(day.toordinal() / 60) + 0.002 * Random(f"fx {currency} {day}").random()
        rates[currency] = Decimal(round(_VND_PER_UNIT[currency] * (1 + drift) * 100)).scaleb(-2)
    return rates


def _money(dong: float, currency: str) -> Decimal:
    if currency == "VND":
        return Decimal(round(dong / 1000) * 1000)
    return Decimal(round(dong / _VND_PER_UNIT[currency] * 100)).scaleb(-2)


def _currency(customer_id: int) -> str:
    return {3: "USD", 11: "USD", 17: "EUR"}.get(customer_id % 20, "VND")


def _branch(customer_id: int) -> str:
    return BRANCHES[customer_id % len(BRANCHES)]


@dataclass(frozen=True)
class Books:
    """The bank at the end of one day."""

    day: date
    size: int = 500
    """How many customers it has."""

    def customers(self) -> Iterator[Customer]:
        for number in range(1, self.size + 1):
            chance = Random(f"customer {number}")
            name = f"{chance.choice(_FAMILY_NAMES)} {chance.choice(_GIVEN_NAMES)}"
            # Each customer's segment is reviewed every 90 days, which gives the snapshot something to keep.
            reviewed = self.day - timedelta(days=(self.day.toordinal() + number) % 90)
            segment = Random(f"segment {number} {reviewed}").choice(("mass", "mass", "affluent", "business"))
            yield Customer(
                number, f"0{number:011}", name, segment, _branch(number), datetime.combine(reviewed, time(9))
            )

    def accounts(self) -> Iterator[Account]:
        """Each customer's funded account, then the applications, which are opened, reviewed and withdrawn empty."""
        for number in range(1, self.size + 1):
            yield self._funded_account(number)
        for number in range(10, self.size + 1, 10):
            cycle, age = divmod(self.day.toordinal() + number // 10, _APPLICATION_DAYS)
            if age < _APPLICATION_DAYS - 1:
                status = "applied" if age < 2 else "in_review"
                yield Account(f"02{cycle % 10_000:04}{number:09}", number, _branch(number), "VND", status, Decimal(0))

    def _funded_account(self, number: int) -> Account:
        usual = 5e7 + 5e8 * Random(f"account {number}").random() ** 2
        balance = _money(usual * Random(f"balance {number} {self.day}").uniform(0.9, 1.1), _currency(number))
        return Account(f"01{number:013}", number, _branch(number), _currency(number), "active", balance)

    def loans(self) -> Iterator[Loan]:
        for number in range(1, self.size + 1):
            for slot in range((0, 1, 1, 0, 2)[number % 5]):
                yield self._loan(number, slot)

    def _loan(self, number: int, slot: int) -> Loan:
        chance = Random(f"loan {number} {slot}")
        product, months, dong = chance.choice((("consumer", 24, 1e8), ("auto", 60, 5e8), ("mortgage", 180, 1.2e9)))
        # A loan that is paid off is followed by the next, so the book keeps its size for ever.
        cycle, age = divmod(self.day.toordinal() + chance.randrange(months * 30), months * 30)
        dong *= chance.uniform(0.5, 1.5)
        days_late = (self.day.toordinal() + chance.randrange(500)) % chance.choice((15, 30, 60, 120, 240, 480))
        is_late = chance.random() < 0.15 and 0 < days_late < age
        currency = _currency(number)
        return Loan(
            loan_id=(number * 2 + slot) * 10_000 + cycle,
            customer_id=number,
            branch_id=_branch(number),
            product=product,
            currency=currency,
            principal=_money(dong, currency),
            outstanding=_money(dong * (1 - age // 30 / months), currency),
            term_months=months,
            disbursed_on=self.day - timedelta(days=age),
            overdue_since=self.day - timedelta(days=days_late) if is_late else None,
        )

    def transactions(self) -> Iterator[Transaction]:
        """Busy on Mondays, Fridays and the month's last day, and quiet at weekends."""
        for _, transaction in self._payments():
            yield transaction

    def _payments(self) -> Iterator[tuple[int, Transaction]]:
        chance = Random(f"payments {self.day}")
        payday = 1.6 if (self.day + timedelta(days=1)).day == 1 else 1
        usual = max(self.size, 150) * _PAYMENTS_PER_CUSTOMER[self.day.weekday()] * payday
        for serial in range(round(usual * chance.uniform(0.95, 1.05))):
            number = chance.randrange(self.size) + 1
            transaction = Transaction(
                txn_id=int(f"{self.day:%Y%m%d}{serial:09}"),
                account_no=f"01{number:013}",
                booked_on=self.day,
                channel=chance.choice(("mobile", "mobile", "card", "atm", "counter")),
                direction=chance.choice(("credit", "debit")),
                amount=_money(5e4 + 2e7 * chance.random() ** 3, _currency(number)),
                memo=chance.choice((None, "Chuyển khoản", "Thanh toán hóa đơn", "Lương, thưởng")),
            )
            yield number, transaction

    def general_ledger(self) -> Iterator[LedgerBalance]:
        balances: dict[tuple[str, str, str], Decimal] = defaultdict(Decimal)
        for loan in self.loans():
            balances[LOANS_GL, loan.branch_id, loan.currency] += loan.outstanding
        for account in self.accounts():
            balances[DEPOSITS_GL, account.branch_id, account.currency] += account.balance
        for number, transaction in self._payments():
            balances[PAYMENTS_GL, _branch(number), _currency(number)] += transaction.amount
        return (LedgerBalance(*key, balance) for key, balance in sorted(balances.items()))
