"""The Chromium that the browser tests and the pictures use."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")


@contextmanager
def launch() -> Iterator[Browser]:
    path = os.environ.get("TAPREF_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not path:
        raise RuntimeError("Chromium was not found: run `make chromium`, or set TAPREF_CHROMIUM to its path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        try:
            yield browser
        finally:
            browser.close()
