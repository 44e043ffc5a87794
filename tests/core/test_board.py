"""The board's pages, as text. The cluster's tests open them in a browser."""

import re
from datetime import UTC, datetime

from dayclose import board
from dayclose.board.summaries import History
from dayclose.evidence.report import glance, status
from dayclose.spec.loader import load_pipeline
from tests.support.project import FRI, MON, TUE, WED


def words(page):
    return " ".join(re.sub("<style>.*</style>|<[^>]+>", " ", page, flags=re.DOTALL).split())


def test_the_overview_says_whether_last_night_ran_and_what_failed(shop, warehouse):
    shop.configure(schedule={"cron": "0 1 * * *", "deadline": "06:00"})
    shop.close(MON, (1, "an", 10))
    shop.close(TUE, (2, "an", 5000), expect=3)
    history = History(load_pipeline(shop.path), {day["business_date"]: day for day in status(warehouse, "shop")})

    wednesday = words(board.overview_page([history], datetime(2026, 1, 14, 4, 30, tzinfo=UTC), "/board"))
    thursday = board.overview_page([history], datetime(2026, 1, 15, 7, tzinfo=UTC), "/board")

    assert f"shop Tue {TUE} ✕ quarantined – 1 h 30 min left check not_too_large: 1 row" in wednesday
    assert f"shop Wed {WED} ? not started – 1 h 0 min overdue {TUE}: check not_too_large" in words(thursday)
    assert f'href="/board/shop/{MON}" title="shop {MON}: published"' in thursday
    assert "Rows loaded 1 0" in words(board.pipeline_page(history, datetime.now(UTC), "/board"))


def test_a_glance_has_the_dates_shown_the_latest_and_old_trouble(shop, warehouse):
    shop.close(MON, (1, "an", 5000), expect=3)
    shop("skip", "--date", TUE, "--to", FRI, "--reason", "a strike")

    assert [day["business_date"] for day in glance(warehouse, "shop", WED, 1)] == [MON, WED, FRI]


def test_a_dates_page_is_one_file_in_which_text_stays_text(shop, tmp_path):
    shop.write(
        {"models/aside.sql": "select 1 as n", "models/last.sql": "select pg_sleep(0.3)::text from {{ ref('summary') }}"}
    )
    shop.close(MON, (1, "an", 10))
    shop.close(MON, (1, "an", 10), (2, "bo", 1), args=("--reason", "<script>alert(1)</script>"))

    shop("report", "--date", MON, "--html", tmp_path / "page.html")

    page = (tmp_path / "page.html").read_text()
    assert "&lt;script&gt;alert(1)" in page
    assert re.findall(r"<script|\bsrc=|href=\"(?!data:)|url\(", page) == []
    assert "the input of orders raw_shop.orders: 1 → 2 rows" in words(page)
    assert set(re.findall(r"<b>(\w+) ◆", page)) == {"sales", "balances", "summary", "last"}
