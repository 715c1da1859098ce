"""Starts `serve` as a real process."""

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


@contextmanager
def serving(*words):
    with start("-m", "translator", "serve", *words, "--port", 0, "--no-browser") as process:
        try:
            yield Server(process)
        finally:
            process.kill()
