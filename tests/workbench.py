"""Starts `serve` as a real process, and works its page."""

import http.client
import json
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from .helpers import start


class Server:
    def __init__(self, process):
        self.process, self.address = process, process.stdout.readline().split()[-1]
        parts = urlsplit(self.address)
        self.host, self.token = parts.netloc, parts.query.removeprefix("token=")

    def request(self, name, body, **headers):
        connection = http.client.HTTPConnection(self.host, timeout=30)
        usual = {"Content-Type": "application/json", "X-Token": self.token}
        connection.request("POST", f"/api/{name}", json.dumps(body), usual | headers)
        return connection

    def send(self, name, body, **headers):
        return closing(self.request(name, body, **headers).getresponse())

    def refusal(self, name, body, **headers):
        with self.send(name, body, **headers) as response:
            return response.status, json.loads(response.read()).get("error", "")

    def answer(self, name, body):
        with self.send(name, body) as response:
            return json.loads(response.read())

    def results(self, name, body):
        """The result of each racer, in the order of their places."""
        with self.send(name, body) as response:
            news = [json.loads(line) for line in response]
        by_place = {each["place"]: each["result"] for each in news if "result" in each}
        return [by_place[place] for place in sorted(by_place)]


@contextmanager
def serving(*words, port=0):
    with start("-m", "translator", "serve", *words, "--port", port, "--no-browser") as process:
        try:
            yield Server(process)
        finally:
            process.kill()


def point_at(page, row, column, *, click=False):
    page.locator("#editor").scroll_into_view_if_needed()
    box = page.locator(f'#editor > g > g:first-child rect[x="{column}"][y="{row}"]').bounding_box()
    (page.mouse.click if click else page.mouse.move)(box["x"] + 9, box["y"] + 9)


def race(page, typed, presets=()):
    for box in page.locator("#presets input").all():
        box.set_checked(box.get_attribute("value") in presets)
    page.fill("#searches", typed)
    page.click("#start")


def save_files(page):
    """Downloads every file of the result that is open."""
    page.wait_for_selector("#repeating button")
    for button in page.locator("#repeating button").all():
        with page.expect_download() as download:
            button.click()
        download.value.save_as(button.inner_text())
