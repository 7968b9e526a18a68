"""What the pages of a group share."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from adminsite.admin.visibility import find_visible
from adminsite.common.alphabet import alphabetical
from adminsite.groups.models import Group, Member


def find_group(request: HttpRequest, group_id: int, permission: str = "change") -> Group:
    if not request.user.has_perm(f"groups.{permission}_group"):
        raise PermissionDenied
    return find_visible(request.user, Group, pk=group_id)


def current_members(group: Group) -> QuerySet[Member]:
    return group.members.current().select_related("player")


def by_name(members: QuerySet[Member]) -> list[Member]:
    return sorted(members, key=lambda member: alphabetical(member.player.name))


def page(
    request: HttpRequest, template: str, group: Group | None, title: str, **context: Any
) -> HttpResponse:
    common = admin.site.each_context(request) | {"group": group, "title": title}
    return render(request, f"admin/groups/{template}.html", common | context)


def to_hub(group: Group) -> HttpResponse:
    return redirect("admin:groups_group_change", group.pk)
