"""Takes the picture of the workbench. Run it from the root: python -m docs.screenshot"""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

command = [sys.executable, "-m", "translator", "serve", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as p:
    try:
        browser = p.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 680})
        page.goto(server.stdout.readline().split()[-1])
        page.wait_for_selector(".fact")
        page.check("#show-dead")
        page.click("#ask")
        expect(page.locator("#message")).to_contain_text("Hint")
        page.locator(".fact", has_text="(box-at r4c2)").hover()
        page.screenshot(path=Path(__file__).with_name("workbench.png"))
    finally:
        server.terminate()
