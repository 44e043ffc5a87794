"""The board, in a real browser, inside Airflow. It looks at the dates that test_close.py closed."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.cluster import bank
from tests.cluster.browser import logged_in_page

expect.set_options(timeout=60_000)


@pytest.fixture
def page(cluster):
    with logged_in_page(cluster.airflow("viewer")) as page:
        page.goto("/")
        yield page


def test_the_board_is_behind_the_login(cluster):
    for path in ("", "bank", f"bank/{bank.FIRST_DAY}"):
        assert httpx.get(f"{cluster.airflow().url}/dayclose/{path}", trust_env=False).status_code == 401


def test_a_viewer_goes_from_the_menu_to_a_dates_checks_and_its_log(cluster, page, tmp_path):
    page.get_by_role("link", name="Closes").click()
    board = page.frame_locator("iframe")
    expect(board.get_by_role("heading", name="Last night")).to_be_visible()
    expect(board.locator("html")).to_have_class("dark")
    page.screenshot(path=tmp_path / "board.png")
    requests = []
    page.on("request", lambda request: requests.append(request.url) if request.frame.parent_frame else None)

    url = f"{cluster.airflow().url}/dayclose/"
    page.frames[-1].goto(f"{url}?until={bank.FIRST_DAY}")
    board.get_by_label(f"bank {bank.FIRST_DAY}: published").click()
    expect(board.get_by_role("row", name="loans_match_ledger").first).to_contain_text("agree within 0.01%")
    assert requests == [f"{url}?until={bank.FIRST_DAY}", f"{url}bank/{bank.FIRST_DAY}"]

    board.locator("span", has_text=re.compile("gate · log")).get_by_role("link").first.click()
    expect(page.get_by_text("the gate passed").first).to_be_visible()
    page.screenshot(path=tmp_path / "log.png")
