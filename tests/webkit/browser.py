"""WebKit, which every iPhone uses: Debian's build for GTK, on a screen of its own, through Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from calibration import phone

DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
WIDTH, HEIGHT = 320, 568  # the smallest iPhone's
_AS_IN_SAFARI = "--features=+StorageAPI,+FileSystem,+AccessHandle"
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; font-size: 4px; }"  # or the window is at least 447 wide
_SETTINGS = {"NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "LANG": "C"}
_VISIBLE = "return [...document.querySelectorAll(arguments[0])].filter((node) => node.getClientRects().length)"
_NAMED = f"""{_VISIBLE}.filter((node) => `${{node.ariaLabel}} ${{node.textContent}}`.includes(arguments[1]))"""
_TOTALS = f"{_VISIBLE}.reduce((all, node) => ({{ ...all, [node.dataset.total]: Number(node.textContent) }}), {{}})"
# What sticks out of the phone, unless it is in a part that scrolls sideways.
_STICKING_OUT = f"""{_VISIBLE}.filter((node) => !node.parentElement.closest(".scrolls, .stage, .tabs, svg"))
  .filter((node) => node.getBoundingClientRect().right > innerWidth + 1 || node.getBoundingClientRect().left < -1)
  .map((node) => node.outerHTML.slice(0, 200))"""


@contextmanager
def _screen():
    command = [XVFB, "-displayfd", "1", "-screen", "0", "800x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(home, proxy):
    """All that is not for 127.0.0.1 goes to `proxy`, a host of ours that passes nothing on."""
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/gtk.css").write_text(_NARROW_TOOLBAR)
    options, address = webdriver.WebKitGTKOptions(), f"127.0.0.1:{proxy.server_port}"
    options.binary_location = str(BROWSER)
    options.arguments.extend(["--automation", _AS_IN_SAFARI])
    options.proxy = webdriver.Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
    with _screen() as display:
        settings = _SETTINGS | {"DISPLAY": display, "HOME": str(home), "PATH": os.environ["PATH"]}
        with webdriver.WebKitGTK(options, Service(DRIVER, env=settings)) as driver:
            driver.set_script_timeout(phone.PATIENCE_MS / 1000)
            toolbar = driver.get_window_size()["height"] - driver.execute_script("return innerHeight")
            driver.set_window_size(WIDTH, HEIGHT + toolbar)
            yield Page(driver)


class Page:
    """Each step waits for what it needs. This WebKit takes no touches from a driver, so a tap is a click."""

    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def until(self, is_so, what=""):
        passing = (StaleElementReferenceException, ElementClickInterceptedException)
        try:
            return WebDriverWait(self.driver, phone.PATIENCE_MS / 1000, 0.2, passing).until(lambda _: is_so())
        except TimeoutException:
            shown = self.run("return [location.hash, document.body.className, document.body.innerText, window.faults]")
            raise AssertionError(f"{what}; the page shows {shown}") from None

    def all(self, selector, text=""):
        return self.run(_NAMED, selector, text)

    def find(self, selector, text=""):
        return self.until(lambda: self.all(selector, text), f"no {selector} has {text!r}")[0]

    def gone(self, selector):
        self.until(lambda: not self.all(selector), f"{selector} stays")

    def tap(self, text="", selector="button, a, summary"):
        def click():
            target = self.find(selector, text)
            self.gone("body.holding")
            self.run("arguments[0].scrollIntoView({ block: 'center', inline: 'center' })", target)
            target.click()
            return True

        self.until(click, f"{selector} {text!r} is covered")

    def add(self, path):
        self.driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(path))
        self.find(".uploads .banner")
        self.gone(".uploads .spinner")

    def expect_totals(self, totals):
        self.until(lambda: self.run(_TOTALS, "[data-total]") == totals, f"the totals are not {totals}")

    def check_screen(self, name):
        """It fits the phone, and leaves room for its content. SCORER_SCREENSHOTS names a folder for its picture."""
        self.gone("body.holding")
        if folder := os.environ.get("SCORER_SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder) / f"webkit-{name}.png")
        assert self.run(_STICKING_OUT, "body *") == []
        assert self.run("return document.querySelector('main').offsetHeight") > HEIGHT / 3
