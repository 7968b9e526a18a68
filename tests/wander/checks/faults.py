"""No errors in the pages or the service."""


def nothing_has_crashed(world):
    for device in world.browsers:
        assert not device.errors, f"{device} logged {device.errors}"
    world.service.check_log()
    yield


def no_raw_error_is_shown(world):
    """`network.js` marks the server's own words."""
    for device in world.browsers:
        for text in [device.screen.text, device.screen.dialog, *device.notices]:
            assert "[server: " not in text, f"{device} shows the server's own words: {text}"
    yield
