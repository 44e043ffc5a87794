"""Feeds pipelines/orders and pipelines/users, which pipelines/rfm follows."""

import argparse
import csv
import json
import sys
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import NamedTuple

from dayclose.demo.arguments import add_range_and_size, chosen_days


class Order(NamedTuple):
    order_id: int
    user_id: int
    ordered_at: datetime
    status: str
    amount: Decimal


def orders(day: date, customers: int) -> Iterator[Order]:
    """The first users buy far more often than the last. The shop's statuses come in any case."""
    chance = Random(f"orders {day}")
    usual = max(customers / 4, 20) * (1.4 if day.weekday() >= 5 else 1)
    for serial in range(round(usual * chance.uniform(0.95, 1.05))):
        yield Order(
            order_id=int(f"{day:%Y%m%d}{serial:08}"),
            user_id=1 + int(customers * chance.random() ** 3),
            ordered_at=datetime.combine(day, time()) + timedelta(seconds=chance.randrange(86_400)),
            status=chance.choices(("paid", "PAID", "cancelled"), (16, 3, 1))[0],
            amount=Decimal(chance.randrange(500, 30_000)).scaleb(-2),
        )


def users(day: date, customers: int) -> Iterator[dict[str, object]]:
    for user_id in range(1, customers + 1):
        chance = Random(f"user {user_id} {(day.toordinal() + user_id) // 120}")  # people move now and then
        yield {"user_id": user_id, "email": f"User{user_id}@Example.com", "country": chance.choice(("vn", "VN", "sg"))}


def write_orders(inbox: Path, day: date, customers: int) -> None:
    rows = list(orders(day, customers))
    with (inbox / f"orders_{day:%Y%m%d}.csv").open("w", newline="") as file:
        # The shop delivers at least once, so one order comes twice.
        csv.writer(file).writerows([Order._fields, *rows, rows[0]])


def write_users(inbox: Path, day: date, customers: int) -> None:
    with (inbox / f"users_{day:%Y%m%d}.jsonl").open("w") as file:
        file.writelines(f"{json.dumps(user)}\n" for user in users(day, customers))


WRITERS = {"orders": write_orders, "users": write_users}


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m dayclose.demo.shop", description=__doc__)
    parser.add_argument("feed", choices=WRITERS)
    parser.add_argument("--inbox", type=Path, required=True, metavar="DIR")
    add_range_and_size(parser)
    args = parser.parse_args(argv)
    for day in chosen_days(parser, args):
        try:
            args.inbox.mkdir(parents=True, exist_ok=True)
            WRITERS[args.feed](args.inbox, day, args.customers)
        except OSError as error:
            sys.exit(f"error: could not prepare {day}: {error}")
        print(f"{day}: prepared")


if __name__ == "__main__":
    main()
