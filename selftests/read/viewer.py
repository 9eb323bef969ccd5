#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0
"""Usage: viewer.py SPEEDSCOPE TIMELINE [PICTURE]

Opens an exported file in speedscope, the npm package in the folder SPEEDSCOPE,
under Chromium. Has speedscope save what it read, and prints each span of that
as a line of JSON. PICTURE gets a screenshot.
"""
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

import chromium


def open_browser(downloads: Path) -> webdriver.Chrome:
    # speedscope draws with WebGL, which then needs no graphics card.
    options = chromium.options("use-angle=swiftshader", "window-size=1000,400")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return chromium.start(options)


def spans(saved: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """From speedscope's own format: for each thread, frames that open and close."""
    for profile in saved["profiles"]:
        assert profile["unit"] == "microseconds"
        stack: list[tuple[str, float]] = []
        for event in profile["events"]:
            if event["type"] == "O":
                stack.append((saved["shared"]["frames"][event["frame"]]["name"], event["at"]))
                continue
            name, began = stack.pop()
            yield {"name": name, "ns": round((event["at"] - began) * 1000),
                   "inside": stack[-1][0] if stack else None, "thread": profile["name"]}


def main(speedscope: str, timeline: str, picture: str = "") -> None:
    with tempfile.TemporaryDirectory() as name, open_browser(Path(name)) as browser:
        wait = WebDriverWait(browser, 600)
        browser.get(Path(speedscope, "dist/release/index.html").resolve().as_uri())
        chooser = wait.until(lambda _: browser.find_element(By.CSS_SELECTOR, "input[type=file]"))
        chooser.send_keys(str(Path(timeline).resolve()))
        wait.until(lambda _: Path(timeline).name in browser.title)

        browser.find_element(By.TAG_NAME, "body").send_keys(Keys.CONTROL, "s")
        saved = wait.until(lambda _: next(Path(name).glob("*.speedscope.json"), None))
        wait.until(lambda _: saved.read_bytes().endswith(b"}"))
        for span in spans(json.loads(saved.read_bytes())):
            print(json.dumps(span))
        if picture:
            browser.save_screenshot(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
