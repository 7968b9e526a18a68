from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from adminsite.events.dependants import plans_needing
from adminsite.rooms import service_commands
from adminsite.rooms.models import Preset, Room


class PresetForm(forms.ModelForm[Preset]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "variant" in self.fields:  # a script that is older than the field leaves it out
            self.fields["variant"].required = False

    def clean_variant(self) -> str:
        return str(self.cleaned_data["variant"] or self.instance.variant)


@admin.register(Preset)
class PresetAdmin(admin.ModelAdmin[Preset]):
    form = PresetForm
    list_display = ["name", "duration", "kind", "variant", "difficulty", "sudokus", "end_on"]
    fieldsets = [
        (None, {"fields": ["name", "duration_s", "countdown_s"]}),
        (gettext_lazy("Puzzles"), {"fields": ["kind", "variant", "difficulty", "sudokus"]}),
        (
            gettext_lazy("Rules"),
            {"fields": ["end_on", "late_join", "feedback", "penalty_s", "shadows", "turn_s"]},
        ),
    ]

    @admin.display(description=gettext_lazy("duration"))
    def duration(self, preset: Preset) -> str:
        return preset.duration

    def save_model(self, request: HttpRequest, obj: Preset, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        service_commands.refresh(obj.room_set.all(), request.user.get_username())

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        notes, counts, missing, _protected = super().get_deleted_objects(objs, request)
        rooms = Room.objects.filter(preset__in=objs)
        changes = (
            _("The room {room} will have the default rules.").format(room=room) for room in rooms
        )
        return [*notes, *changes], counts, missing, plans_needing("preset", objs)

    def delete_model(self, request: HttpRequest, obj: Preset) -> None:
        self.delete_queryset(request, Preset.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Preset]) -> None:
        rooms = list(Room.objects.filter(preset__in=queryset))
        queryset.delete()
        service_commands.refresh(rooms, request.user.get_username())
