"""For banks and presets, whose names are unique only among one host's."""

from typing import Any

from django import forms
from django.db.models import Q, Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.http import HttpRequest
from django_stubs_ext import StrOrPromise

from adminsite.admin.sharing import Shareable, SharingForm


class NamedForm(SharingForm):
    """A name must differ from its owner's others, and from those that are every host's."""

    name_is_taken: StrOrPromise

    def clean(self) -> dict[str, Any] | None:
        row, chosen = self.instance, self.cleaned_data
        if "name" in chosen and (row.pk is None or {"name", "owner"} & set(self.changed_data)):
            owners = Q(owner=chosen.get("owner", row.owner))
            if "name" in self.changed_data:
                owners |= Q(owner=None)
            alike = Exact(Lower("name"), Lower(Value(chosen["name"])))
            if type(row).objects.filter(owners, alike).exclude(pk=row.pk).exists():
                self.add_error("name", forms.ValidationError(self.name_is_taken))
        return super().clean()


class NamedAdmin(Shareable):
    list_select_related = ["owner"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        """The owners tell namesakes apart."""
        of_others = self.get_queryset(request).exclude(owner=None).exclude(owner=request.user.pk)
        return [*super().get_list_display(request), *(["shared_by"] if of_others.exists() else [])]
