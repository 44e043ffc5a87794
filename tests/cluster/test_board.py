"""The board, in a real browser, inside Airflow. It looks at the dates that test_close.py closed."""

import re
import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cluster import bank

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=60_000)


@pytest.fixture
def page(cluster):
    viewer = cluster.airflow("viewer")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(base_url=viewer.url, color_scheme="dark", viewport={"width": 1440, "height": 900})
        page.set_default_timeout(60_000)
        # The login form redirects to the chart's baseUrl, which only a port-forward reaches.
        token = viewer.http.headers["Authorization"].removeprefix("Bearer ")
        page.context.add_cookies([{"name": "_token", "value": token, "url": viewer.url}])
        page.goto("/")
        yield page
        browser.close()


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
