"""The page on which a host whose computer is on several networks says which the players are on."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from adminsite.config.public_address import public_address


def choose_address(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("rooms.change_room"):
        raise PermissionDenied
    if request.method == "POST":
        url = request.POST.get("url", "")
        if url in public_address.offered:
            public_address.choose(url)
            done = _("Links and QR codes now lead to {url}. Reload the projector to show it.")
            messages.success(request, done.format(url=url))
            return redirect("admin:index")
        messages.error(request, _("This computer no longer has that address. Choose another."))
    context = {"title": _("The address for players"), "address": public_address}
    return render(request, "admin/address.html", admin.site.each_context(request) | context)
