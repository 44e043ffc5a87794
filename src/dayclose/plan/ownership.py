"""Which publication owns which dates of a dated table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta

_DAY = timedelta(days=1)


@dataclass(frozen=True, order=True)
class Claim:
    first: date
    last: date
    publication: int


def owners(claims: Iterable[Claim], first: date, last: date) -> list[Claim]:
    """Cuts the dates from `first` to `last` into stretches, each with the newest publication that claims it."""
    stretches: list[Claim] = []
    for claim in sorted(claims, key=lambda claim: claim.publication):
        if claim.first > last or claim.last < first:
            continue
        new = replace(claim, first=max(claim.first, first), last=min(claim.last, last))
        before = [replace(old, last=min(old.last, new.first - _DAY)) for old in stretches if old.first < new.first]
        after = [replace(old, first=max(old.first, new.last + _DAY)) for old in stretches if old.last > new.last]
        stretches = [*before, new, *after]
    return stretches
