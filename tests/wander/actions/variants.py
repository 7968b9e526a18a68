"""Picking a variant, and reading its rules."""

from tests.wander.actions.registry import action


def may_pick(world, device):
    """Mostly the first time."""
    screen = device.screen
    return (
        bool(screen.variants) and not screen.dialog and (1 if screen.variant == "Classic" else 0.1)
    )


@action(10, when=may_pick)
def pick_a_variant(world, device):
    variant = world.random.choice(device.screen.variants)
    device.fill("Variant", variant)
    return variant


@action(12, offered="Rules")
def open_the_rules(world, device):
    first_named = device.screen.rules_line.split(" · ")[0]
    device.tap("Rules", times=world.taps())
    device.wait_until(
        lambda screen: first_named in screen.dialog or screen.name != "game",
        f"explain {first_named}",
    )
