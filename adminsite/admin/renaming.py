"""A host's change of a guest's name. A member's is changed on their group's page."""

from django import forms
from django.utils.translation import gettext_lazy

from twisted_server.wire.errors import Refusal
from twisted_server.wire.names import LONGEST_NAME, clean_name

MEMBERS_ARE_RENAMED_IN_GROUPS = gettext_lazy("A member's name is changed on their group's page.")


class NameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label=gettext_lazy("New name"), max_length=LONGEST_NAME)

    def clean(self, value: str) -> str:
        try:
            return clean_name(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
