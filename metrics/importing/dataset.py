"""From a table and the user's choices to something that can be measured."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ..arithmetic import Integers
from ..confusion import Confusion
from ..multiclass import ClassMatrix
from ..regression import Regression
from ..scores import Scores
from . import guess
from .choices import Choices
from .class_columns import class_families
from .classes import Labels, read_labels, too_many_classes
from .columns import Column
from .findings import Note, Refusal, note
from .limits import MOST_CLASSES
from .positive import choose_positive
from .rows import Rows
from .table import Table
from .vocabulary import SOMETIMES_MISSING, class_key, positive_among


@dataclass(frozen=True, eq=False)
class Dataset:
    """A file, understood. Columns and labels are spelt as in the file.

    `result` is `Scores`, a `Confusion` of hard predictions, a `ClassMatrix` or a `Regression`.
    `skipped` gives the lines of unusable rows by reason. `models` lists the columns that could
    stand in for the score or the prediction.
    """

    task: str
    truth: str
    result: Scores | Confusion | ClassMatrix | Regression
    skipped: dict[str, Integers]
    notes: tuple[Note, ...]
    decimal: str | None
    score: str | None = None
    prediction: str | None = None
    class_columns: tuple[str, ...] = ()
    positive: str | None = None
    class_counts: dict[str, int] = field(default_factory=dict)
    models: tuple[str, ...] = ()

    @property
    def rows_used(self) -> int:
        """How many cases the result counts."""
        return int(self.result.total)

    @property
    def rows_skipped(self) -> int:
        """How many rows of data could not be used. Empty rows, titles and totals are not data."""
        return sum(lines.size for lines in self.skipped.values())

    @property
    def negative(self) -> str | None:
        """The negative class, if there is exactly one."""
        others = [name for name in self.class_counts if name != self.positive]
        return others[0] if len(others) == 1 else None


def interpret(table: Table, choices: Choices) -> Dataset:
    """Settle what `choices` leaves open and read the columns, or raise `Refusal`."""
    return _Interpreter(table, choices).dataset()


class _Interpreter:
    def __init__(self, table: Table, choices: Choices) -> None:
        self.table, self.choices = table, choices
        self.rows = Rows(table, choices.decimal)
        self.notes: list[Note] = []
        truth, self.score, self.prediction = (
            None if (told := getattr(choices, role)) is None else table.find(told, role)
            for role in ("truth", "score", "prediction")
        )
        taken = [column for column in (self.score, self.prediction) if column]
        if len(taken) > 1:
            raise Refusal("score_and_prediction")
        if truth in taken:
            raise Refusal("same_column", name=taken[0].name)
        if self.score and choices.task in ("multiclass", "regression"):
            raise Refusal("score_needs_binary")
        self.truth = truth or guess.guess_truth(table.columns, taken)
        self.others = [column for column in table.columns if column is not self.truth]

    @cached_property
    def truth_labels(self) -> Labels:
        return read_labels(self.truth, "truth")

    def dataset(self) -> Dataset:
        task = self.choices.task
        if task is None and not self.score and self.choices.positive is None:
            named = (c for c in self.others if c.says_prediction and not c.is_bookkeeping)
            prediction = self.prediction or min(named, key=lambda c: c.says_score, default=None)
            if guess.predicts_numbers(self.truth, prediction) and not self._has_class_columns():
                task = "regression"
        return self._regression() if task == "regression" else self._classification()

    def _has_class_columns(self) -> bool:
        if self.prediction or self.truth.is_fractional or len(self.truth.keys) > MOST_CLASSES:
            return False
        families = class_families(self.others, {key: key for key in self.truth.keys})
        return bool(families) and len(families[0]) >= len(self.truth.keys)

    def _classification(self) -> Dataset:
        choices = self.choices
        # A footnote or a stray "NA" must not decide the task.
        beside = [column.filled for column in self.others[:5] + self.others[5:][-5:]]
        spelt = self.truth_labels.present(np.any(beside, axis=0)) or self.truth_labels.present()
        if not spelt:
            raise Refusal("no_usable_rows", name=self.truth.name)
        classes = {
            key: name for key, name in spelt.items() if key not in SOMETIMES_MISSING
        } or spelt
        outputs = guess.find_outputs(self.others, classes)
        wants_binary = choices.task == "binary" or choices.positive is not None
        many = choices.task == "multiclass" or (len(classes) > 2 and not wants_binary)

        if self.prediction:
            if self.prediction.is_fractional and not self.truth.is_fractional:
                raise Refusal("prediction_is_score", name=self.prediction.name)
            return self._hard([self.prediction, *outputs.predictions])
        if self.score or (not many and (outputs.scores or not outputs.predictions)):
            return self._scored(outputs)
        self.notes += outputs.notes
        if outputs.predictions:
            return self._hard(outputs.predictions)
        if outputs.families and len(outputs.families[0]) >= max(2, len(classes)):
            return self._most_probable(outputs.families[0])
        if outputs.families and len(outputs.families[0]) > 1:
            lacking = [name for key, name in classes.items() if key not in outputs.families[0]]
            raise Refusal("class_without_column", labels=lacking)
        if choices.task is None and (outputs.scores or len(outputs.measurements) == 1):
            return self._scored(outputs)
        options = [column.name for column in self.others]
        raise Refusal("which_prediction", ask="prediction", options=options)

    def _scored(self, outputs: guess.Outputs) -> Dataset:
        candidates = [self.score] if self.score else outputs.scores or outputs.measurements
        named = {
            key
            for family in outputs.families
            for key, column in family.items()
            if column in candidates
        }
        if not candidates:
            if empty := [
                column for column in self.others if column.is_output and not column.has_values
            ]:
                raise Refusal("no_usable_rows", name=empty[0].name)
            raise Refusal("which_score", ask="score", options=[c.name for c in self.others])
        # The positive class picks the score column, so it comes first. A footnote is no class.
        labels = self.truth_labels
        classes = labels.present(candidates[0].filled) or labels.present()
        if len(classes.keys() - SOMETIMES_MISSING) == 2:
            classes = {key: name for key, name in classes.items() if key not in SOMETIMES_MISSING}
        self._check_classes(classes)
        key, positive = choose_positive(self.choices.positive, classes, self.truth, named)
        try:
            models = guess.scores_for(key, outputs, self.others)
        except Refusal:
            if not self.score:
                raise
            models = []
        score = self.score or models[0]

        values = self.rows.numbers(score, "score")
        labels = self.rows.labels(self.truth, self.truth_labels, "truth", beside_score=True)
        usable = slice(None) if self.rows.usable.all() else self.rows.usable
        result = Scores(
            labels.are(key)[usable],
            values[usable],
            positive=True,
            lower_is_positive=self.choices.lower_is_positive,
        )
        if result.auc < 0.5:
            self.notes.append(note("auc_below_half", auc=result.auc))
        return self._finish_binary(result, labels, positive, models, score=score.name)

    def _hard(self, models: list[Column]) -> Dataset:
        column = models[0]
        predicted = self.rows.labels(column, read_labels(column, "prediction"), "prediction")
        actual = self.rows.labels(self.truth, self.truth_labels, "truth")
        predicted = self._in_terms_of(actual, predicted, column)
        return self._count(actual, predicted, list(dict.fromkeys(models)), prediction=column.name)

    def _in_terms_of(self, actual: Labels, predicted: Labels, column: Column) -> Labels:
        """Predictions of 1 and 0 for labels yes and no are the same classes in other words."""
        ours, theirs = actual.present(self.rows.usable), predicted.present(self.rows.usable)
        if ours.keys() & theirs.keys() or len(ours) == len(theirs) == 1:
            return predicted
        pair = [positive_among(list(side)) if len(side) == 2 else None for side in (ours, theirs)]
        if pair[0] is None or pair[1] is None:
            raise Refusal(
                "no_shared_class",
                truth=self.truth.name,
                name=column.name,
                labels=list(ours.values()),
                predicted=list(theirs.values()),
            )
        negative = next(key for key in ours if key != pair[0])
        self.notes.append(note("translated", predicted=theirs[pair[1]], actual=ours[pair[0]]))
        codes = np.where(predicted.are(pair[1]), 0, 1)
        return Labels(codes, [pair[0], negative], actual.spellings)

    def _most_probable(self, family: dict[str, Column]) -> Dataset:
        highest = np.full(self.table.lines.size, -np.inf)
        codes, tied = np.zeros(highest.size, np.int64), np.zeros(highest.size, bool)
        for code, column in enumerate(family.values()):
            values = self.rows.numbers(column, "prediction")
            higher = values > highest
            tied = ~higher & (tied | (values == highest))
            codes[higher], highest[higher] = code, values[higher]
        actual = self.rows.labels(self.truth, self.truth_labels, "truth")
        names = tuple(column.name for column in family.values())
        self.notes.append(note("most_probable", columns=names))
        if (tied := tied & self.rows.usable).any():
            self.notes.append(note("tied_probabilities", lines=self.table.lines[tied]))
        predicted = Labels(codes, list(family), {key: [key] for key in family} | actual.spellings)
        return self._count(actual, predicted, [], class_columns=names)

    def _count(
        self, actual: Labels, predicted: Labels, models: list[Column], **columns: Any
    ) -> Dataset:
        usable, choices = self.rows.usable, self.choices
        in_truth = actual.present(usable)
        classes = in_truth | predicted.present(usable) | in_truth
        self._check_classes(classes)
        binary = len(classes) <= 2 or choices.positive is not None
        if choices.task == "binary" or (binary and choices.task is None):
            key, positive = choose_positive(choices.positive, classes, self.truth, set())
            result = Confusion.from_predictions(
                actual.are(key)[usable], predicted.are(key)[usable], positive=True
            )
            return self._finish_binary(result, actual, positive, models, **columns)

        order = {key: at for at, key in enumerate(sorted(classes, key=_natural_order))}
        rows, predictions = (
            np.array([order.get(key, 0) for key in labels.keys])[labels.codes[usable]]
            for labels in (actual, predicted)
        )
        matrix = ClassMatrix.from_codes(tuple(classes[key] for key in order), rows, predictions)
        if self.truth.is_numeric and choices.task is None and not columns.get("class_columns"):
            self.notes.append(note("numbers_as_classes"))
        counts = dict(zip(matrix.classes, matrix.per_class.positives.tolist(), strict=True))
        return self._finish("multiclass", matrix, models, class_counts=counts, **columns)

    def _regression(self) -> Dataset:
        actual = self.rows.numbers(self.truth, "truth")
        column = self.prediction or guess.guess_numeric_prediction(self.others)
        predicted = self.rows.numbers(column, "prediction")
        if self.choices.task is None and self.truth.is_whole:
            self.notes.append(note("numbers_as_amounts"))
        result = Regression(actual[self.rows.usable], predicted[self.rows.usable])
        models = [c for c in self.others if c.says_prediction and c.is_numeric]
        return self._finish("regression", result, models, prediction=column.name)

    def _check_classes(self, classes: dict[str, str]) -> None:
        if len(classes) > MOST_CLASSES:
            raise too_many_classes(self.truth, "truth")

    def _finish_binary(
        self, result: Any, labels: Labels, positive: str, models: list[Column], **columns: Any
    ) -> Dataset:
        usable = self.rows.usable
        classes = labels.present(usable)
        counts = {classes[key]: count for key, count in labels.counts(usable).items()}
        negatives = [name for key, name in classes.items() if key != class_key(positive)]
        if len(negatives) > 1:
            self.notes.append(note("one_against_rest", name=positive, labels=negatives))
        if len(classes) == 1:
            self.notes.append(note("one_class", name=next(iter(counts))))
        return self._finish(
            "binary", result, models, positive=positive, class_counts=counts, **columns
        )

    def _finish(self, task: str, result: Any, models: list[Column], **found: Any) -> Dataset:
        found["truth"] = self.truth.name
        guessed = [
            note(f"guessed_{role}", name=found[role])
            for role in ("truth", "score", "prediction", "positive")
            if found.get(role) is not None and getattr(self.choices, role) is None
        ]
        names = tuple(column.name for column in models)
        if len(names) > 1 and not (self.score or self.prediction):
            guessed.append(note("other_models", columns=names[1:]))
        return Dataset(
            task=task,
            result=result,
            skipped=self.rows.skipped,
            notes=(*self.table.notes, *guessed, *self.rows.notes, *self.notes),
            decimal=self.rows.decimal,
            models=names,
            **found,
        )


def _natural_order(key: str) -> tuple[float, str]:
    return (float(key) if key.removeprefix("-").isdecimal() else np.inf), key
