# SPDX-License-Identifier: GPL-2.0
"""Chromium, with no window, for the viewers."""
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def options(*flags: str) -> webdriver.ChromeOptions:
    result = webdriver.ChromeOptions()
    for flag in ("headless", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", *flags):
        result.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        result.add_argument("--no-sandbox")
    return result


def start(chosen: webdriver.ChromeOptions) -> webdriver.Chrome:
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=chosen)
