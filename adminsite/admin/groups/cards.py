"""The cards that members sign in with, laid out for printing."""

import segno
from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from adminsite.admin.groups.pages import by_name, current_members, find_group, page
from adminsite.admin.groups.selected import selection
from adminsite.config.public_address import public_address

# Any of the eight masks is valid, and trying them all is most of the time that a code takes.
_MASK = 2


def cards(request: HttpRequest, group_id: int) -> HttpResponse:
    """Of the members that the address lists, or else of all."""
    group, url = find_group(request, group_id), public_address.url()
    is_chosen = "member" in request.GET
    members = selection(request, group) if is_chosen else by_name(current_members(group))
    drawn = [(member, _qr_code(f"{url}/m/{member.card}")) for member in members]
    title = _("Cards of {group}").format(group=group)
    return page(request, "cards", group, title, cards=drawn, public_url=url)


def _qr_code(link: str) -> SafeString:
    code = segno.make_qr(link, error="m", mask=_MASK)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff"))
