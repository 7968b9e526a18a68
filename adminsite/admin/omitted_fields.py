from typing import Any

from django import forms


class KeepsOmitted(forms.ModelForm[Any]):
    """A script that is older than a field leaves it out, and the row then keeps its value."""

    may_be_omitted: tuple[str, ...] = ()

    def full_clean(self) -> None:
        for name in self.may_be_omitted:
            if self.is_bound and name in self.fields and self.add_prefix(name) not in self.data:
                self.data = self.data.copy()  # type: ignore[attr-defined]
                self.data[self.add_prefix(name)] = self[name].initial  # type: ignore[index]
        super().full_clean()
