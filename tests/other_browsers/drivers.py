"""Starting each browser. Selenium is given every program's path, so it downloads nothing."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from deploy.cluster.programs import NotInstalled


def program(name, advice):
    if path := shutil.which(name):
        return path
    raise NotInstalled(f"This test needs `{name}` on PATH: {advice}")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "apt-get install firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    driver = program("geckodriver", "conda-forge has it")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit():
    driver = program("WebKitWebDriver", "apt-get install webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    # Without compositing, a screenshot never returns after a resize with a dialog open.
    environment = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "0"}
    if os.geteuid() == 0:
        environment["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] = "1"
    with _virtual_screen() as environment["DISPLAY"]:
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def _virtual_screen():
    command = [program("Xvfb", "apt-get install xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-screen", "0", "1400x1000x24"], stdout=subprocess.PIPE) as x:
        try:
            yield f":{int(x.stdout.readline())}"
        finally:
            x.terminate()
