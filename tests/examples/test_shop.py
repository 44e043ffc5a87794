from datetime import timedelta

from dayclose.demo import shop
from dayclose.demo.sandbox import copy_example
from tests.support.project import MON, TUE, dayclose, rows


def test_rfm_scores_a_date_only_from_that_date_of_both_upstreams(warehouse, tmp_path):
    orders, users, rfm = (copy_example(name, tmp_path) for name in ("orders", "users", "rfm"))
    for folder in (orders, users):
        shop.main([folder.name, "--inbox", str(folder / "inbox"), "--from", str(MON), "--to", str(TUE)])
    dayclose("run", orders, "--date", MON, "--to", TUE)
    dayclose("run", users, "--date", MON)

    assert f"users {TUE} is not started" in dayclose("run", rfm, "--date", TUE, expect=3)
    dayclose("run", rfm, "--date", MON)
    dayclose("run", users, "--date", TUE)
    dayclose("run", rfm, "--date", TUE)

    monday, tuesday = ([o for o in shop.orders(day, 500) if o.status != "cancelled"] for day in (MON, TUE))
    totals = "select business_date, count(*), sum(frequency), sum(monetary) from rfm.rfm_scores group by 1 order by 1"
    assert rows(warehouse, totals) == [
        (day, len({order.user_id for order in paid}), len(paid), sum(order.amount for order in paid))
        for day, paid in ((MON, monday), (TUE, monday + tuesday))
    ]
    assert rows(warehouse, "select distinct segment from rfm.rfm_segments where user_id = 1") == [("champion",)]


def test_half_a_file_is_held_back_with_no_check_declared_until_it_is_waived(warehouse, tmp_path):
    users, week_end, eighth = copy_example("users", tmp_path), MON + timedelta(days=6), MON + timedelta(days=7)
    feed = ["users", "--inbox", str(users / "inbox"), "--from"]
    shop.main([*feed, str(MON), "--to", str(week_end)])
    shop.main([*feed, str(eighth), "--customers", "250"])
    latest = "select business_date, waived from dayclose.latest"

    refusal = dayclose("run", users, "--date", MON, "--to", eighth, expect=3)
    assert "check users.volume: 250 rows; a Monday usually has 500" in refusal
    assert rows(warehouse, latest) == [(week_end, False)]

    dayclose("waive", users, "--date", eighth, "--check", "users.volume", "--reason", "dormant users were purged")
    assert rows(warehouse, latest) == [(eighth, True)]
