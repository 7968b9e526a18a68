from typing import Any, cast

from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from adminsite.common.background import BackgroundWork
from adminsite.common.labels import choices, difficulty_label, kind_label
from twisted_server.puzzles import puzzle as engine
from twisted_server.puzzles.geometry import box_regions

KIND_CHOICES = choices(engine.KINDS, kind_label)
DIFFICULTY_CHOICES = choices(engine.DIFFICULTIES, difficulty_label)

LONGEST_BANK_NAME = 80


class Bank(models.Model):
    name = models.CharField(_("name"), max_length=LONGEST_BANK_NAME)
    is_starter = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("bank")
        verbose_name_plural = _("banks")
        ordering = ["-is_starter", Lower("name")]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="bank_name_is_unique",
                violation_error_message=_("There is a bank with this name already."),
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Grid(models.Model):
    """The columns of a graded puzzle, in a bank or copied into a match."""

    kind = models.CharField(_("kind"), max_length=8, choices=KIND_CHOICES)
    givens = models.CharField(max_length=256)
    regions = models.CharField(max_length=256, blank=True)  # empty for the kind's usual boxes
    solution = models.CharField(max_length=256)
    difficulty = models.CharField(_("difficulty"), max_length=8, choices=DIFFICULTY_CHOICES)
    rating = models.FloatField()

    class Meta:
        abstract = True

    @staticmethod
    def key(puzzle: engine.Puzzle) -> tuple[str, str]:
        """The `givens` and `regions` columns, which together say whether two are the same."""
        boxes = engine.BOXES.get(puzzle.kind)
        usual = boxes is not None and puzzle.regions == box_regions(*boxes)
        return _pack(puzzle.givens), "" if usual else _pack(puzzle.regions)

    @classmethod
    def columns(cls, graded: engine.GradedPuzzle) -> dict[str, Any]:
        givens, regions = cls.key(graded.puzzle)
        return {
            "kind": graded.puzzle.kind,
            "givens": givens,
            "regions": regions,
            "solution": _pack(graded.solution),
            "difficulty": graded.difficulty,
            "rating": graded.rating,
        }

    @property
    def graded(self) -> engine.GradedPuzzle:
        kind = cast(engine.Kind, self.kind)
        regions = _unpack(self.regions) or box_regions(*engine.BOXES[kind])
        return engine.GradedPuzzle(
            engine.Puzzle(kind, _unpack(self.givens), regions),
            _unpack(self.solution),
            cast(engine.Difficulty, self.difficulty),
            self.rating,
        )


class Puzzle(Grid):
    bank = models.ForeignKey(Bank, models.CASCADE, verbose_name=_("bank"), related_name="puzzles")
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("A retired puzzle is never drawn.")
    )
    times_used = models.PositiveIntegerField(_("times used"), default=0, editable=False)

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")
        constraints = [
            models.UniqueConstraint(fields=["bank", "givens", "regions"], name="once_in_a_bank"),
        ]
        indexes = [  # for drawing the least used, of any grade or of one
            models.Index(fields=["bank", "kind", "times_used"]),
            models.Index(fields=["bank", "kind", "difficulty", "times_used"]),
        ]

    def __str__(self) -> str:
        return _("Puzzle {number}").format(number=self.pk)


class Job(BackgroundWork):
    """An import or a generation that the admin runs in a process of its own."""

    class Task(models.TextChoices):
        IMPORT = "import"
        GENERATE = "generate"

    bank = models.ForeignKey(
        Bank, models.CASCADE, verbose_name=_("bank"), null=True, related_name="jobs"
    )
    # A new bank is made only with its first puzzle. Until then the job has just its name.
    new_bank_name = models.CharField(max_length=LONGEST_BANK_NAME, blank=True, db_default="")
    task = models.CharField(max_length=8, choices=Task)
    title = models.CharField(_("title"), max_length=300)
    arguments = models.JSONField(default=dict)
    rejected = models.JSONField(default=list)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return self.title

    @property
    def bank_name(self) -> str:
        return self.bank.name if self.bank else self.new_bank_name


def _pack(values: tuple[int, ...]) -> str:
    return "".join(engine.SYMBOLS[value] for value in values)


def _unpack(text: str) -> tuple[int, ...]:
    return tuple(map(engine.SYMBOLS.index, text))
