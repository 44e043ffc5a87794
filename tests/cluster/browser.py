"""A real browser, logged in to Airflow."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.cluster.tools import run

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def install_browser():
    if not shutil.which("chromium"):
        run("apt-get", "update")
        run("apt-get", "install", "--yes", "--no-install-recommends", "chromium")


@contextmanager
def logged_in_page(airflow):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(base_url=airflow.url, color_scheme="dark", viewport={"width": 1440, "height": 900})
        page.set_default_timeout(60_000)
        # The login form redirects to the chart's baseUrl, which only a port-forward reaches.
        token = airflow.http.headers["Authorization"].removeprefix("Bearer ")
        page.context.add_cookies([{"name": "_token", "value": token, "url": airflow.url}])
        yield page
        browser.close()
