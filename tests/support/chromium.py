"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from deploy.cluster.programs import NotInstalled

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    # Each profile would start renderers for an address bar that nobody sees, at twice the cost.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,HttpsUpgrades",
]


@contextmanager
def launched_chromium(*flags):
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if path is None:
        raise NotInstalled("Browser tests need `chromium` on PATH: apt-get install chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])
        try:
            yield browser
        finally:
            browser.close()
