"""One small interface to Chromium and to Firefox, so that the same tests run in both.

Playwright cannot drive Debian's Firefox, so that is driven by Mozilla's Marionette.
"""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

from .helpers import eventually

_FIREFOX_KEYS = {
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Space": " ",
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "End": "\ue010",
}
_CATCH_DOWNLOADS = """
    window.saved = {};
    const blobs = {};
    URL.createObjectURL = (blob) => {
      const id = `#${Math.random()}`;
      blobs[id] = blob;
      return id;
    };
    HTMLAnchorElement.prototype.click = async function () {
      saved[this.download] = await blobs[this.hash].text();
    };
"""


class Tab:
    """A subclass has `run`, `go`, `press`, `click`, `click_twice` and `drag`."""

    def get(self, selector, name="innerText"):
        return self.run(f"return document.querySelector({json.dumps(selector)})?.{name} ?? null")

    def all(self, selector, name="textContent"):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.run(f"return {found}.map((each) => each.{name})")

    def shows(self, selector, text=""):
        def is_shown():
            return self.get(selector, "checkVisibility()") and text in self.get(selector)

        try:
            eventually(is_shown, 90)
        except AssertionError:
            raise AssertionError(f"{selector} has {self.get(selector)!r}, not {text!r}") from None

    def fill(self, selector, value):
        """Sets a field, or chooses the option with this text."""
        self.run(f"""
            const field = document.querySelector({json.dumps(selector)});
            const text = {json.dumps(value)};
            field.focus();
            field.value = [...(field.options ?? [])].find((o) => o.text === text)?.value ?? text;
            for (const kind of ["input", "change"])
              field.dispatchEvent(new Event(kind, {{ bubbles: true }}));
        """)

    def downloads(self, selector, count=1):
        self.run(_CATCH_DOWNLOADS)
        self.click(selector)
        return eventually(lambda: len(saved := self.run("return saved")) == count and saved, 10)

    def centre(self, row, column):
        self.get("#editor", "scrollIntoView({ block: 'nearest' })")
        cell = f'#editor > g > g:first-child rect[x="{column}"][y="{row}"]'
        box = self.get(cell, "getBoundingClientRect().toJSON()")
        return int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)

    def double_click(self, selector):
        box = self.get(selector, "getBoundingClientRect().toJSON()")
        self.click_twice(int(box["x"] + 9), int(box["y"] + 9))

    def tap(self, *cell):
        self.drag([self.centre(*cell)])


class ChromiumTab(Tab):
    def __init__(self, context):
        self.context, self.page = context, context.new_page()

    def another(self):
        return ChromiumTab(self.context)

    def run(self, script):
        return self.page.evaluate(f"() => {{ {script} }}")

    def go(self, address):
        self.page.goto(address)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, selector):
        self.page.locator(selector).first.click()

    def click_twice(self, x, y):
        self.page.mouse.dblclick(x, y)

    def drag(self, points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()


class FirefoxTab(Tab):
    def __init__(self, marionette):
        self._marionette, self._handle = marionette, marionette.open("tab")["handle"]

    @property
    def _active(self):
        if self._marionette.current_window_handle != self._handle:
            self._marionette.switch_to_window(self._handle)
        return self._marionette

    def another(self):
        return FirefoxTab(self._marionette)

    def run(self, script):
        return self._active.execute_script(script, sandbox=None)

    def go(self, address):
        self._active.navigate(address)

    def press(self, *keys):
        typed = "".join(_FIREFOX_KEYS.get(key, key) for key in keys)
        self._active.actions.sequence("key", "keyboard").send_keys(typed).perform()

    def click(self, selector):
        self._active.find_element("css selector", selector).click()

    def click_twice(self, x, y):
        mouse = self._active.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y, duration=0).click().click().perform()

    def drag(self, points):
        mouse = self._active.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*points[0], duration=0).pointer_down()
        for point in points[1:]:
            mouse.pointer_move(*point, duration=0)
        mouse.pointer_up().perform()


def firefox_program():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def running_firefox(profile):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});\n')
    words = firefox_program(), "--headless", "--marionette", "--no-remote", "--profile", profile
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            marionette = Marionette(port=port)
            marionette.start_session(timeout=60)
            marionette.set_window_rect(width=1250, height=1100)
            yield marionette
            marionette.delete_session()
        finally:
            process.terminate()
