"""Which column is the truth, the score or the prediction. Where nothing decides, ask."""

from dataclasses import dataclass

import numpy as np

from . import vocabulary as words
from .class_columns import class_families, sum_to_one
from .columns import Column
from .findings import Note, Refusal, note


def _ask(role: str, columns: list[Column]) -> Refusal:
    return Refusal(f"which_{role}", ask=role, options=[column.name for column in columns])


def _truth_rank(column: Column, outputs: list[Column]) -> float:
    """How surely a name says "truth"; 0 if it does not."""
    if column.says_prediction:
        return 0
    parts = words.tokens(column.name)
    if column.is_output:  # `actual_score`, but not `prob_true`
        return 1 if parts and words.mentions(parts[0], words.SURE_TRUTH) else 0
    ranks = (4, words.SURE_TRUTH), (3, words.LIKELY_TRUTH), (1.5, words.OUTCOMES)
    rank = next((rank for rank, vocabulary in ranks if column.mentions(vocabulary)), 0)
    if rank and len(parts) == 1:
        rank += 0.2
    name = "".join(parts)
    # `Churn` beside `Prediction (Churn)`
    if column.is_named and len(name) > 1:
        echoes = (other for other in outputs if name in "".join(words.tokens(other.name)))
        if any(other.says_prediction or column.is_binary for other in echoes):
            rank = max(rank, 2)
    rank = rank or 0.5 * column.mentions(words.VAGUE_TRUTH)
    # Numbers are the truth only where something predicts numbers, and `class_1` is a probability.
    if rank and column.is_fractional:
        return rank - 0.3 if rank >= 4 else rank / 3
    return rank


def guess_truth(columns: list[Column], taken: list[Column]) -> Column:
    """The column that is named as the truth, or the only one that could be."""
    usable = [column for column in columns if column not in taken and not column.is_bookkeeping]
    outputs = taken + [column for column in usable if column.is_output]
    ranks = {column: _truth_rank(column, outputs) for column in usable}
    best = max(ranks.values(), default=0)
    candidates = [
        column for column in usable if ranks[column] == best and (best or column.has_values)
    ]
    if not best:
        others = [column for column in candidates if not column.is_output]
        predicted = [column for column in outputs if column.says_prediction or column in taken]
        if any(not column.is_probability for column in predicted):
            candidates = [column for column in others if not _is_text_id(column)]
            if not all(_could_predict(predicted, column) for column in candidates):
                candidates = []
        else:
            candidates = [column for column in others if column.is_binary]
            candidates = candidates or [column for column in others if not column.is_numeric]
    if len(candidates) != 1:
        raise _ask("truth", [column for column in columns if column not in taken])
    return candidates[0]


def _is_text_id(column: Column) -> bool:
    return not column.is_numeric and len(column.keys) == column.keys.total() > 2


def _could_predict(predicted: list[Column], truth: Column) -> bool:
    return any(
        truth.keys.keys() & column.keys.keys()
        or (column.is_numeric and not column.is_binary and (truth.is_numeric or truth.is_binary))
        for column in predicted
    )


def _named_predictions(columns: list[Column]) -> list[Column]:
    named = [column for column in columns if column.says_prediction and column.has_values]
    return sorted(named, key=lambda column: column.says_score)


def guess_numeric_prediction(columns: list[Column]) -> Column:
    """For a numeric truth: the column named as a prediction, or the only other numbers."""
    numeric = [column for column in columns if column.is_numeric and not column.is_bookkeeping]
    named = _named_predictions(numeric) or [c for c in numeric if c.mentions(words.MODEL)]
    unnamed = [column for column in numeric if not column.may_be_id and not column.says_score]
    if not named and len(unnamed) != 1:
        raise _ask("prediction", columns)
    return (named or unnamed)[0]


def predicts_numbers(truth: Column, prediction: Column | None) -> bool:
    """Whether the values are amounts rather than codes for classes."""
    if not truth.is_numeric or truth.is_binary:
        return False
    if prediction is None:
        return truth.is_fractional
    if not prediction.is_numeric:
        return False
    if prediction.is_probability and truth.is_whole:  # a score, beside a mistyped label
        return False
    among_truth = np.isin(prediction.numbers, truth.numbers).mean()
    exact = (prediction.numbers == truth.numbers).mean()
    few = len(truth.keys) <= 20 and len(truth.keys) < truth.keys.total()
    if truth.is_fractional or prediction.is_fractional:
        return True
    return bool(among_truth < 0.5 or not (few or exact >= 0.3) or len(truth.keys) > 200)


@dataclass(frozen=True)
class Outputs:
    """The columns that could be a classifier's output, the likeliest first."""

    scores: list[Column]
    predictions: list[Column]
    families: list[dict[str, Column]]
    measurements: list[Column]
    notes: list[Note]


def find_outputs(columns: list[Column], classes: dict[str, str]) -> Outputs:
    """Sort the columns beside the truth into scores, hard predictions and the rest."""
    usable = [column for column in columns if not column.is_bookkeeping]
    families = class_families(usable, classes)
    whole = [family for family in families if len(family) > 1 and len(family) >= len(classes)]
    by_class = {column for family in whole for column in family.values()}

    def holds_classes(column: Column) -> bool:
        if column.is_fractional or column in by_class or not column.has_values:
            return False
        known = sum(count for key, count in column.keys.items() if key in classes)
        few = column.says_prediction and len(column.keys) <= len(classes)
        return not column.is_numeric or column.is_binary or few or known > column.keys.total() / 2

    labelled = [column for column in usable if holds_classes(column)]
    predictions = _named_predictions(labelled)
    if not predictions:
        alike = [c for c in labelled if c.keys.keys() & classes.keys() and not c.says_score]
        modelled = [column for column in alike if column.mentions(words.MODEL)]
        alone = len([column for column in usable if column.has_values]) == 1
        worded = [column for column in alike if not column.is_binary or not column.is_numeric]
        predictions = modelled or (alike if alone else worded if len(worded) == 1 else [])
    numeric = [column for column in usable if column.is_numeric and column not in predictions]

    scores = [column for column in numeric if column.is_output or column in by_class]
    scores.sort(key=lambda column: not (column.is_probability and column.is_output))
    notes = []
    if predictions and len(classes) == 2:
        for column in [
            c for c in scores if _is_confidence(c, predictions[0]) and c not in by_class
        ]:
            scores.remove(column)
            notes.append(note("confidence_column", name=column.name))
    measurements = [c for c in numeric if not (c.is_output or c.may_be_id or c.is_binary)]
    return Outputs(scores, predictions, families, measurements, notes)


def _is_confidence(score: Column, prediction: Column) -> bool:
    """Weka and PyCaret give the probability of whichever class they predicted, not of one class."""
    if not score.is_probability or np.nanmin(score.numbers) < 0.5 or len(prediction.keys) != 2:
        return False
    keys = np.array([words.class_key(cell) for cell in prediction.sample.to_pylist()])
    one, other = (
        score.numbers[(keys == key) & ~np.isnan(score.numbers)] for key in prediction.keys
    )
    return bool(one.size and other.size and one.max() > other.min() and other.max() > one.min())


def scores_for(positive: str, outputs: Outputs, columns: list[Column]) -> list[Column]:
    """The score columns for this positive class, the likeliest first."""
    scores = outputs.scores
    if not scores:
        scores = outputs.measurements
        several = len(scores) > 1 and not all(column.is_probability for column in scores)
        if not scores or several:
            raise _ask("score", columns)
    own = [family[positive] for family in outputs.families if positive in family]
    others = {
        column
        for family in outputs.families
        for key, column in family.items()
        if key != positive and (not key.isdigit() or sum_to_one(list(family.values())))
    }
    fitting = [column for column in scores if column in own or column not in others] or scores
    # Two halves of one probability, and no name says which class each is for.
    if len(fitting) == 2 and sum_to_one(fitting):
        raise _ask("score", fitting)
    named = [
        c for f in outputs.families if len(f) > 1 or not positive.isdigit() for c in f.values()
    ]
    return sorted(fitting, key=lambda column: not (column in own and column in named))
