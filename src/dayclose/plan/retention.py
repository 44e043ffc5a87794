"""Which publications retention keeps."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

from dayclose.spec.pipeline import Retention


def retained(publications: Sequence[tuple[int, date]], retention: Retention, today: date) -> set[int]:
    """The ids to keep, of a pipeline's (id, business date) pairs in the order of their publication."""
    latest = date.min
    touched: dict[date, date] = {}
    newest: dict[date, int] = {}
    for publication, day in publications:
        # Time is counted in business dates, so an old date that was restated last night is as young as last night.
        latest = max(latest, min(day, today))
        touched[day], newest[day] = latest, publication
    dates = sorted(touched)
    month_ends = [day for day, following in pairwise(dates) if day.replace(day=1) != following.replace(day=1)]
    kept = {day for day in dates if latest - touched[day] < timedelta(days=retention.days)}
    kept.update(month_ends[::-1][: retention.month_ends])
    # Restating a date starts from the one before it.
    parents = {newest[day] for day, following in pairwise(dates) if following in kept}
    return parents | {publication for publication, day in publications if day in kept}
