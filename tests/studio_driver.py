"""The studio as a process, and its page in headless Chromium, worked by real clicks and keys."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

PATIENCE = 40  # seconds
_SCREEN_POINT = """
const { x, y } = new DOMPoint(arguments[1], arguments[0]).matrixTransform(
  document.querySelector("#board .glass").getScreenCTM());
return [Math.round(x), Math.round(y)];"""


class Server:
    def __init__(self, store, *arguments, port=0):
        options = ["--port", str(port), "--no-browser", "--store", str(store)]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "satpuzzle", "studio", *arguments, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        parts = urlsplit(self.address)
        self.port, self.host, self.query = parts.port, parts.netloc, parts.query

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.send_signal(signal.SIGINT)
            try:
                self.errors = self.process.communicate(timeout=PATIENCE)[1]
            finally:
                self.process.kill()


@contextmanager
def chromium(width=1280, height=800, is_phone=False, downloads=None):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-background-networking disable-component-update"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    if downloads:
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    metrics = {"width": width, "height": height, "touch": is_phone, "mobile": is_phone}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def until(test, what=""):
    end = time.monotonic() + PATIENCE
    while not (value := test()):
        assert time.monotonic() < end, f"waited in vain for {what() if callable(what) else what}"
        time.sleep(0.02)
    return value


class Page:
    """A place is a row and a column, from 0. A side or a corner has halves."""

    def __init__(self, driver, pointer="mouse"):
        self.driver, self.pointer = driver, pointer

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self.driver.execute_script(
            "return document.querySelector(arguments[0])?.textContent ?? ''", selector
        )

    def shows(self, selector, words):
        until(lambda: words in self.text(selector), lambda: f"{words!r}: {self.text(selector)!r}")

    def press(self, label):
        """The visible button, tab or label with these words."""
        path = f"//*[self::button or self::label][normalize-space()='{label}' or .//b='{label}']"
        every = lambda: self.driver.find_elements("xpath", path)  # noqa: E731
        until(lambda: [x for x in every() if x.is_displayed()], label)[-1].click()

    def start(self, genre, how="Empty board", size=None):
        if not self["#start"].is_displayed():
            self.press("New")
        until(lambda: self.text("#genre"), "the genres")
        self.fill("#search", genre)
        until(lambda: self["#preview"].get_attribute("aria-busy") == "false", "the preview")
        for field, side in zip(["#start-rows", "#start-columns"], size or ()):
            self.fill(field, side)
        with self.new_board():
            self.press(how)

    def fill(self, selector, *keys):
        from selenium.webdriver import Keys

        self[selector].send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE, *map(str, keys))

    @property
    def serial(self):
        return int(self["#verdict"].get_attribute("data-serial") or 0)

    @contextmanager
    def new_board(self):
        """What is done inside changes the board."""
        before = self.serial
        yield
        until(lambda: self.serial not in (0, before), lambda: f"a change: {self.text('#notice')}")

    def verdict(self, words):
        """Waits until there is nothing more to learn, and the headline has these words."""

        def is_settled():
            return self["#verdict"].get_attribute("data-busy") == "false"

        until(
            lambda: words in self.text("#headline") and is_settled(), lambda: self.text("#verdict")
        )

    def drag(self, *places, button=0):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder
        from selenium.webdriver.common.actions.pointer_input import PointerInput

        self.driver.execute_script("scrollTo(0, 0)")
        actions = ActionBuilder(self.driver, PointerInput(self.pointer, self.pointer), duration=0)
        for number, place in enumerate(places):
            point = self.driver.execute_script(_SCREEN_POINT, *place)
            actions.pointer_action.move_to_location(*point)
            if not number:
                actions.pointer_action.pointer_down(button)
        actions.pointer_action.pointer_up(button)
        actions.perform()

    def keys(self, *keys, holding=None):
        from selenium.webdriver import ActionChains

        chain = ActionChains(self.driver)
        if holding:
            chain.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            chain.send_keys(*keys).perform()
