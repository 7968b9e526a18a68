"""Figures as the pages write them."""

from django import template

from adminsite.common.times import stopwatch
from adminsite.progress.measures import decimal, part_of

register = template.Library()
register.filter(decimal)
register.filter(part_of)
register.filter(stopwatch)
