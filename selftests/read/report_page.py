#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0
"""Uses the reports of report_page_host.sh in Chromium, by clicks. Prints TAP after its header."""
import json
import sys
import traceback
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

import chromium


class Page:
    def __init__(self, browser: webdriver.Chrome) -> None:
        self.browser = browser
        self.opened: set[str] = set()

    def open(self, name: str, width: int = 1280, scheme: str = "light") -> None:
        url = Path(f"{name}.html").resolve().as_uri()
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.opened.add(url)
        self.browser.get(url)
        self.settle()

    def settle(self) -> None:
        """A chart is drawn in the frame after it gets its width."""
        self.browser.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        texts = self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)",
            selector)
        return [" ".join(text.split()) for text in texts]

    def text(self, selector: str) -> str:
        return self.texts(selector)[0]

    def point(self, target: WebElement, click: bool = False) -> None:
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
        self.settle()
        actions = ActionChains(self.browser, duration=0).move_to_element(target)
        (actions.click() if click else actions).perform()
        self.settle()

    def click(self, selector: str, index: int = 0) -> None:
        self.point(self.all(selector)[index], click=True)

    def troubles(self) -> list[str]:
        """Since the last call: the console's messages, and requests for anything but the pages."""
        events = [json.loads(entry["message"])["message"]
                  for entry in self.browser.get_log("performance")]
        urls = {event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"}
        opened, self.opened = self.opened, set()
        return ([entry["message"] for entry in self.browser.get_log("browser")]
                + [f"requested {url}" for url in urls - opened if not url.startswith("data:")]
                + [f"the log lacks {url}" for url in opened - urls])


def equal(actual: object, expected: object) -> None:
    assert actual == expected, f"expected {expected!r}, got {actual!r}"


def contains(text: str, *parts: str) -> None:
    for part in parts:
        assert part in text, f"no {part!r} in {text!r}"


def opening(page: Page) -> None:
    """it opens on what was slow, and why"""
    page.open("web")
    equal(page.texts(".finding"), [
        "http:request id=975 998 µs 45× the median of 22.0 µs 98% blocked in fsync(7), "
        "woken by an interrupt 99% in db:query key=975"])
    equal(page.texts(".line:not(.ruler)"), [
        "http:request id=975 998 µs", "db:query key=975 → rows=1 984 µs", "db:miss"])
    equal(page.texts(".instance .part"), [
        "975 µs 98% blocked in fsync(7), woken by an interrupt", "21.0 µs 2% running",
        "2.00 µs <1% waiting for a CPU, behind hog 812"])
    equal(page.text(".bucket"), "500 µs – 1 ms 10")
    page.open("causes")
    equal(page.texts(".finding .cause"),
          ["100% running", "98% blocked in fsync(7), woken by an interrupt"])


def outliers(page: Page) -> None:
    """a click on an outlier opens its waterfall, on a wide page and a narrow one"""
    for width in 1280, 400:
        page.open("web", width)
        dots = page.browser.execute_script(
            "return [...document.querySelectorAll('.dot.blocked')]"
            ".sort((a, b) => a.cx.baseVal.value - b.cx.baseVal.value)")
        equal(len(dots), 20)
        for index, request in (2, 125), (17, 875):
            page.point(dots[index], click=True)
            equal(page.text(".instance .fields"), f"id={request}")
            equal(dots[index].get_attribute("aria-current"), "true")
            assert page.browser.execute_script(
                "return document.querySelector('.waterfall').getBoundingClientRect().bottom"
                " <= innerHeight"), "the waterfall is out of sight"


def bars(page: Page) -> None:
    """a bar lies where its step did, and the pointer gets the cause of a wait"""
    page.open("huge")
    page.click("#spans tbody tr")
    whole, *steps = page.browser.execute_script(
        "return [...document.querySelectorAll('.line .bar')].map(e => e.getBoundingClientRect())")
    step = max(steps, key=lambda rect: rect["width"])
    # Step 1,234 lasts 90,030 ns from 232,731 ns on, in a span of 1,037,376 ns.
    assert abs((step["x"] - whole["x"]) - whole["width"] * 232731 / 1037376) < 2, (step, whole)
    assert abs(step["width"] - whole["width"] * 90030 / 1037376) < 2, (step, whole)
    page.open("web")
    page.point(page.all(".line .bar")[1])
    contains(page.text(".tooltip"), "db:query", "975 µs blocked in fsync(7)")


def choices(page: Page) -> None:
    """the table, the list and the cards choose what is shown"""
    page.open("web")
    page.click("#spans tbody tr", 1)
    contains(page.text(".kind .heading"), "db:query 1,000 finished")
    page.click(".choice", 2)
    equal(page.text(".instance .fields"), "key=875 → rows=1")
    page.click(".finding")
    equal(page.text(".instance .fields"), "id=975")


def names(page: Page) -> None:
    """many names can be sorted and searched, and it says what it left out"""
    page.open("names")
    contains(page.text("#spans > .omission"), "501 more names are left out")
    page.click("#spans th button")
    equal(page.text("#spans tbody tr:last-child .name"), "many:all")
    page.all("input")[0].send_keys("n1449")
    page.click("#spans tbody tr:not([hidden])")
    equal(page.texts("#spans tbody tr:not([hidden]) .name"), ["many:n1449"])
    contains(page.text(".kind .heading"), "many:n1449 3 finished")
    page.open("huge")
    page.click("#spans tbody tr")
    contains(" ".join(page.texts(".instance .omission")), "4,800 shorter steps are left out",
             "4,800 later events are left out", "shorter stretches are left out")


def markup(page: Page) -> None:
    """markup in names and fields shows as text"""
    page.open("markup")
    page.point(page.all(".line .bar")[0])
    contains(page.text(".tooltip"), "<b>x:</script>")
    contains(page.text("main"), r'text="<u></script><script>document.title=\"run\"</script><!--"',
             "<b>x:<img> <img src=x onerror=alert(1)>", r'<b>x:<br> text="&amp;\xe2\x80\xae"',
             "woken by <s>waker 2", "<i>a<!-- 1 was ended by signal 11", 'flow="<hr>"',
             "<b>x:<svg> 1 sample")
    equal(page.browser.title, "<i>a<!-- 1 – ltt report")
    equal((len(page.all("script")), page.all("img, u, s, hr, br")), (2, []))


def flows(page: Page) -> None:
    """flows have waterfalls, and counters have charts"""
    page.open("flows")
    page.click("#flows .choice", 1)
    contains(page.text("#flows .instance"), "2.60 ms", "job:resize python3 20/20 1.00 ms")
    page.open("web")
    page.point(page.all("#counters .chart")[0])
    contains(page.text(".tooltip"), "from 0 to 6")


def lacks(page: Page) -> None:
    """it makes sense of a trace that lacks events, times, spans, states or ends"""
    for name, selector, text in (
            ("empty", "main", "The trace has no events"),
            ("timeless", ".absence", "The trace has no clock"),
            ("threads", ".absence", "There are no spans"),
            ("plain", ".finding", "99% in db:query key=975"),
            ("lossy", ".notice", "The trace lost 7 events"),
            ("lossy", ".instance", "Events were lost meanwhile"),
            ("lossy", ".hint", "Record with --sched"),
            ("hang", ".finding", "9.00 ms and never ended 100% blocked in futex(0x1000)"),
            ("odd", "#counters", "max 18,446,744,073,709,551,615")):
        page.open(name)
        contains(page.text(selector), text)
    page.open("threads")
    page.click("#threads tbody tr", 1)
    contains(page.text("#threads .part"), "41.2 ms 68% blocked in fsync(7)")
    page.open("lossy")
    equal(len(page.all(".kind rect.lost")), 1)


def every_page(page: Page) -> None:
    """each page fits 400 pixels, and has no number that went wrong"""
    for path in sorted(Path().glob("*.html")):
        page.open(path.stem, 400)
        assert page.browser.execute_script(
            "return document.documentElement.scrollWidth <= innerWidth"), path
        html = page.all("main")[0].get_attribute("outerHTML").replace("1 NaN", "")
        assert "NaN" not in html and "undefined" not in html, path


def themes(page: Page) -> None:
    """it is light or dark, as the browser is"""
    for scheme, is_light in ("light", True), ("dark", False):
        page.open("web", scheme=scheme)
        paper, ink = (int(page.all("body")[0].value_of_css_property(name).split(",")[1])
                      for name in ("background-color", "color"))
        equal((paper > 200, ink < 50), (is_light, is_light))


def main() -> int:
    tests = (opening, outliers, bars, choices, names, markup, flows, lacks, every_page, themes)
    options = chromium.options()
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    failed = False
    with chromium.start(options) as browser:
        page = Page(browser)
        # The browser's own first page is not the report's doing.
        page.open("empty")
        page.troubles()
        for number, test in enumerate(tests, 1):
            troubles = []
            try:
                test(page)
            except Exception:
                troubles = traceback.format_exc().splitlines()
            troubles += page.troubles()
            for line in troubles:
                print("#", line)
            print("not ok" if troubles else "ok", number, test.__doc__)
            failed |= bool(troubles)
    print(f"1..{len(tests)}")
    return failed


if __name__ == "__main__":
    sys.exit(main())
