"""What a first start does for someone who sits at the machine."""

import os
import sys
import threading
import webbrowser


def open_if_watched(url: str) -> None:
    """Only for a terminal on a desktop: over SSH, a text browser would take the terminal over."""
    has_display = "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    has_screen = has_display or sys.platform in ("win32", "darwin")
    if has_screen and "SSH_CONNECTION" not in os.environ and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()  # it may wait
