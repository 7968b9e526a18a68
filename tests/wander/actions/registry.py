from collections.abc import Callable
from typing import NamedTuple

ACTIONS = []


class Action(NamedTuple):
    name: str
    take: Callable
    subjects: Callable
    weight_for: Callable


def devices(world):
    return world.devices


def always(world, subject):
    return True


def action(weight, when=always, offered=None, on=devices):
    """Adds a function of the world and one subject. It may return a detail for the list of steps.

    `weight` says how often it is taken, beside the others that are possible.
    `when` says whether it is possible. It may give a number, which multiplies the weight.
    `offered` is a pattern for the label of a control, which the device must show.
    `on` gives the subjects.
    """

    def weight_for(world, subject):
        if offered and not subject.screen.offers(offered):
            return 0
        return weight * (when(world, subject) or 0)

    def add(take):
        ACTIONS.append(Action(take.__name__, take, on, weight_for))
        return take

    return add


def is_connected(world, device):
    return device.screen.is_connected


def has_network(world, device):
    return device.has_network
