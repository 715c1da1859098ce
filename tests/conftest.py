import logging
import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from translator.cli.main import main

from .browsers import ChromiumTab, FirefoxTab, firefox_program, running_firefox
from .helpers import Finished

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", 10)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "firefox", "tab", "cluster"}.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    logging.getLogger("sokoban_pddl").setLevel(logging.NOTSET)  # `evaluate` quietens it


@pytest.fixture
def cli(capfd, monkeypatch):
    """Runs a command in this process, where the planner is warm already."""
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*words):
        capfd.readouterr()
        try:
            status = main([str(word) for word in words])
        except SystemExit as refusal:
            status = refusal.code
        return Finished(status, *(text.replace("\r\n", "\n") for text in capfd.readouterr()))

    return run


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        program = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(program).exists() and not os.environ.get("CI"):
            pytest.skip("no Chromium; install it, or run: playwright install chromium")
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(browser):
    """Opens a file. The page must raise no error, and ask for nothing beyond itself."""
    page, faults = browser.new_page(viewport={"width": 1200, "height": 800}), []
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))

    opened = []
    page.on("request", lambda request: request.url == opened[-1] or faults.append(request))

    def open_(file, width=1200):
        page.set_viewport_size({"width": width, "height": 800})
        opened.append(Path(file).absolute().as_uri())
        page.goto(opened[-1])
        return page

    yield open_
    page.close()
    assert not faults


@pytest.fixture
def workbench_page(browser):
    """Opens a server's page. It must raise no error, and ask nothing of any other place."""
    page, faults = browser.new_page(viewport={"width": 1200, "height": 900}), []
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))

    def open_(server):
        page.on("request", lambda request: server.host in request.url or faults.append(request))
        page.goto(server.address)
        page.wait_for_selector(".fact")
        return page

    yield open_
    page.close()
    assert not faults


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    if not firefox_program() and not os.environ.get("CI"):
        pytest.skip("no Firefox; on Debian, install firefox-esr")
    with running_firefox(tmp_path_factory.mktemp("profile")) as marionette:
        yield marionette


@pytest.fixture(params=["chromium", "firefox"])
def tab(request):
    """An empty tab of each browser. What the test opens is closed after it."""
    if request.param == "chromium":
        with request.getfixturevalue("browser").new_context() as context:
            faults = []
            context.on("weberror", lambda fault: faults.append(fault.error))
            yield ChromiumTab(context)
        assert not faults
        return
    marionette = request.getfixturevalue("firefox")
    first = marionette.current_window_handle
    yield FirefoxTab(marionette)
    for handle in set(marionette.window_handles) - {first}:
        marionette.switch_to_window(handle)
        marionette.close()
    marionette.switch_to_window(first)
