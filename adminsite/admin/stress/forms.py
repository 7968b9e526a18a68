from typing import Any

from django import forms

from adminsite.stress.models import MOST_MOVES_PER_S, MOST_PLAYERS, MOST_ROOMS, StressTest
from adminsite.stress.target import own_urls


class StressTestForm(forms.ModelForm[StressTest]):
    class Meta:
        model = StressTest
        fields = ["rooms", "players", "rate", "seconds", "transport"]
        help_texts = {"rooms": f"Up to {MOST_ROOMS}."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        transport: Any = self.fields["transport"]
        transport.choices = [each for each in transport.choices if each[0] in own_urls()]

    def clean(self) -> None:
        chosen = self.cleaned_data
        everyone = chosen.get("rooms", 0) * chosen.get("players", 0)
        if everyone > MOST_PLAYERS:
            raise forms.ValidationError(
                f"That is {everyone:,} players. A test from here has at most {MOST_PLAYERS:,}."
            )
        if (moves_per_s := everyone * chosen.get("rate", 0)) > MOST_MOVES_PER_S:
            raise forms.ValidationError(
                f"That is {moves_per_s:,.0f} moves a second. "
                f"A test from here makes at most {MOST_MOVES_PER_S:,}."
            )
