import io
from math import isqrt
from textwrap import wrap
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from adminsite.admin.visibility import Host, visible_to
from adminsite.banks import stock, workers
from adminsite.banks.generating import GENERATED_VARIANTS, MOST_AT_ONCE
from adminsite.banks.models import (
    DIFFICULTY_CHOICES,
    KIND_CHOICES,
    Bank,
    Puzzle,
)
from adminsite.common.labels import choices, variant_label
from twisted_server.puzzles.formats import (
    FORMATS_READ,
    MAX_BYTES,
    Found,
    Rejected,
    UnreadableFile,
    read_puzzles,
)
from twisted_server.puzzles.formats.reading.cells import LETTERS, spell
from twisted_server.puzzles.formats.reading.descriptions import (
    LONGEST_AUTHOR,
    LONGEST_TEXT,
    LONGEST_TITLE,
)
from twisted_server.puzzles.grades import UnreachableGrade, check_reachable, reachable
from twisted_server.puzzles.puzzle import GradedPuzzle
from twisted_server.puzzles.variants import PLAIN_VARIANTS

LONGEST_TYPED_PUZZLE = 10_000
DESCRIPTION_FIELDS = ["title", "author", "text"]


def _grid_box() -> forms.Textarea:
    return forms.Textarea({"class": "grid-text", "rows": 12, "spellcheck": "false"})


def _line_box() -> forms.TextInput:
    return forms.TextInput({"class": "vTextField"})


class FillForm(forms.Form):
    host: Host  # `for_host` sets this

    bank = forms.CharField(
        label=gettext_lazy("Bank"),
        help_text=gettext_lazy("Choose one of your banks, or type a name for a new one."),
        widget=forms.TextInput({"list": "bank-names", "class": "vTextField"}),
    )

    def clean_bank(self) -> Bank:
        try:
            banks = visible_to(self.host, Bank)
            return stock.bank_to_fill(self.cleaned_data["bank"], banks, self.host.pk)
        except stock.BankError as error:
            raise forms.ValidationError(str(error)) from None


class ImportForm(FillForm):
    file = forms.FileField(
        label=gettext_lazy("File"), required=False, help_text=gettext_lazy(FORMATS_READ)
    )
    text = forms.CharField(
        label=gettext_lazy("Or paste"), required=False, strip=False, widget=_grid_box()
    )
    variant = forms.ChoiceField(
        label=gettext_lazy("Variant"),
        required=False,
        choices=[
            ("", gettext_lazy("As the file says")),
            *choices(("classic", *PLAIN_VARIANTS), variant_label),
        ],
        help_text=gettext_lazy(
            "For grids that do not state their rule, such as a list of diagonal sudokus."
        ),
    )

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()
        if file and file.size > MAX_BYTES:
            self.add_error(
                "file", _("A file may have up to {most} MiB.").format(most=MAX_BYTES // 2**20)
            )
        elif file and text:
            self.add_error("text", _("Choose a file or paste puzzles, but not both."))
        elif not (file or text or self.has_error("file") or self.has_error("text")):
            self.add_error("file", _("Choose a file, or paste puzzles below."))


class GenerateForm(FillForm):
    count = forms.IntegerField(
        label=gettext_lazy("How many"), initial=20, min_value=1, max_value=MOST_AT_ONCE
    )
    kind = forms.ChoiceField(label=gettext_lazy("Kind"), choices=KIND_CHOICES, initial="9x9")
    variant = forms.ChoiceField(
        label=gettext_lazy("Variant"),
        required=False,  # a script that is older than the field leaves it out
        choices=choices(GENERATED_VARIANTS, variant_label),
    )
    difficulty = forms.ChoiceField(label=gettext_lazy("Difficulty"), choices=DIFFICULTY_CHOICES)

    def clean_variant(self) -> str:
        return str(self.cleaned_data["variant"] or "classic")

    def clean(self) -> None:
        chosen = self.cleaned_data
        if {"kind", "variant", "difficulty"} <= chosen.keys():
            try:
                check_reachable(chosen["kind"], chosen["difficulty"], chosen["variant"])
            except UnreachableGrade as error:
                field = "difficulty" if reachable(chosen["kind"], chosen["variant"]) else "kind"
                self.add_error(field, f"{error}.")


def check_typed_puzzle(clues: str, pieces: str) -> GradedPuzzle | str:
    """The one puzzle in the text, or what is wrong with it. Slow: call it in no transaction."""
    text = "".join(f"{clues},{pieces}".split()) if pieces.strip() else clues
    if len(text) > LONGEST_TYPED_PUZZLE:
        return _("That is too long for one puzzle. To add many, use Import.")
    try:
        entries = list(read_puzzles(io.BytesIO(text.encode())))
    except UnreadableFile as error:
        return str(error)
    if len(entries) > 1 and all(isinstance(entry, Found) for entry in entries):
        return ngettext(
            "There is {count} puzzle here. To add many, use Import.",
            "There are {count} puzzles here. To add many, use Import.",
            len(entries),
        ).format(count=len(entries))
    for entry in entries:
        if isinstance(entry, Rejected):
            return _("Line {line}: {reason}").format(line=entry.line, reason=entry.reason)
    if not entries or not isinstance(found := entries[0], Found):
        return _("No puzzle is here. Type its rows, with a dot for each empty cell.")
    ((verdict,),) = workers.on_all_cores(workers.check_all, [[found]])
    return (
        _("Not playable: {reason}").format(reason=verdict.reason)
        if isinstance(verdict, Rejected)
        else verdict
    )


class LinesField(forms.CharField):
    """A browser sends the end of a line as two characters, which must count as one."""

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


class PuzzleForm(forms.ModelForm[Puzzle]):
    verdict: GradedPuzzle | str = ""  # the view sets this, from `check_typed_puzzle`

    clues = forms.CharField(
        label=gettext_lazy("Clues"),
        widget=_grid_box(),
        strip=False,
        help_text=gettext_lazy(
            "Rows of digits, with a dot for an empty cell, or any format that Import reads."
        ),
    )
    pieces = forms.CharField(
        label=gettext_lazy("Pieces"),
        required=False,
        widget=_grid_box(),
        help_text=gettext_lazy("Only for a jigsaw: rows of letters that name each cell's piece."),
    )
    title = forms.CharField(
        label=gettext_lazy("Title"), required=False, max_length=LONGEST_TITLE, widget=_line_box()
    )
    author = forms.CharField(
        label=gettext_lazy("Author"), required=False, max_length=LONGEST_AUTHOR, widget=_line_box()
    )
    text = LinesField(
        label=gettext_lazy("Text"),
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"class": "vLargeTextField", "rows": 4}),
        help_text=gettext_lazy("Players read this beside the rules. It changes none of them."),
    )

    class Meta:
        model = Puzzle
        fields = ["bank", "clues", "pieces", *DESCRIPTION_FIELDS, "retired"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.rules:  # these boxes could not hold its rules, so its grid stays as it is
            del self.fields["clues"], self.fields["pieces"]
        elif self.instance.pk:
            puzzle = self.instance.graded.puzzle
            self.initial["clues"] = _in_rows(spell(puzzle.givens))
            if self.instance.regions:
                self.initial["pieces"] = _in_rows("".join(LETTERS[n] for n in puzzle.regions))
        if isinstance(bank := self.fields.get("bank"), forms.ModelChoiceField):
            bank.queryset = Bank.objects.filter(is_starter=False)

    def clean_clues(self) -> None:
        if isinstance(self.verdict, str):
            raise forms.ValidationError(self.verdict)
        if Puzzle.key(self.verdict.puzzle) != self.instance.stored_key:
            self.instance.times_used = 0  # it is another puzzle now
        for column, value in Puzzle.columns(self.verdict).items():
            if value or column not in DESCRIPTION_FIELDS:
                setattr(self.instance, column, value)

    def clean(self) -> None:
        if self.errors:
            return
        puzzle, bank = self.instance, self.cleaned_data["bank"]
        same = bank.puzzles.filter(**puzzle.stored_key._asdict())
        if twin := same.exclude(pk=puzzle.pk).first():
            self.add_error(
                "clues" if "clues" in self.fields else "bank",
                _("{bank} has this puzzle already, as number {number}.").format(
                    bank=bank, number=twin.pk
                ),
            )


def _in_rows(cells: str) -> str:
    return "\n".join(wrap(cells, isqrt(len(cells))))
