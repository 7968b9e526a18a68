"""Picking a variant, and reading its rules."""

from tests.wander.actions.registry import action


@action(4, when=lambda world, device: bool(device.screen.variants) and not device.screen.dialog)
def pick_a_variant(world, device):
    variant = world.random.choice(device.screen.variants)
    device.fill("Variant", variant)
    return variant


@action(4, offered="Rules")
def open_the_rules(world, device):
    first_named = device.screen.rules_line.split(" · ")[0]
    device.tap("Rules", times=world.taps())
    device.wait_until(
        lambda screen: first_named in screen.dialog or screen.name != "game",
        f"explain {first_named}",
    )
