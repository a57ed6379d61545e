"""New rows through a fitted model. A row that the data do not determine gets a reason instead."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lousa.analysis.encoding import Feature, design_matrix
from lousa.analysis.fitting import Analysis
from lousa.analysis.messages import Says
from lousa.analysis.model import LEVEL, Finding, Forecast
from lousa.analysis.refusals import Refuses
from lousa.analysis.scores import known
from lousa.analysis.selection import without_code
from lousa.analysis.target import Target, as_labels
from lousa.arrays import Array, Vector
from lousa.errors import InputError
from lousa.tables import Column, Table
from lousa.tables.labels import Finder, as_answers
from lousa.tables.messages import listed
from lousa.text import Language

_MOST_SAID = 3


@dataclass(frozen=True, eq=False)
class Predictions:
    """`reasons` say why rows have no prediction, and `remarks` what to bear in mind for others."""

    table: Table
    target: Target
    forecast: Forecast
    reasons: list[Finding]
    remarks: list[Finding]

    @cached_property
    def answered(self) -> Array:
        return known(self.forecast.value)

    @property
    def values(self) -> Array:
        """Numbers with NaN, or the likeliest classes with None."""
        if not self.target.classes:
            return self.forecast.value
        likeliest = np.where(self.answered, self.forecast.value.argmax(axis=1), -1)
        return np.array([*self.target.classes, None], dtype=object)[likeliest]

    def worded(self, findings: list[Finding], lang: Language) -> Array:
        """For each row, the first few `findings` about it, or None."""
        words, counts = np.full(len(self.table), None), np.zeros(len(self.table), int)
        for rows, message in findings:
            text, earlier = message.text(lang), counts[rows]
            words[rows[earlier == 0]] = text
            words[rows[(earlier > 0) & (earlier < _MOST_SAID)]] += f" | {text}"
            words[rows[earlier == _MOST_SAID]] += " …"
            counts[rows] += 1
        return words

    def columns(self, lang: Language = "en") -> dict[str, Array]:
        """What goes beside the new rows in a file."""
        value, classes = self.forecast.value, self.target.classes
        columns = {Says.predicted(name=self.target.name).text(lang): self.values}
        if classes:
            shown = [1] if len(classes) == 2 else range(len(classes))
            columns |= {f"P({classes[j]})": value[:, j] for j in shown}
        for phrase, ends in ((Says.low, self.forecast.low), (Says.high, self.forecast.high)):
            if ends is not None:
                columns[phrase(percent=100 * LEVEL).text(lang)] = ends
        return {**columns, Says.note().text(lang): self.worded(self.reasons + self.remarks, lang)}


def predict(analysis: Analysis, new: Table) -> Predictions:
    """Predict the rows of `new`, which should be read with `like=analysis.table`."""
    finder = Finder(new.names)
    if absent := [feature.name for feature in analysis.features if finder(feature.name) is None]:
        raise InputError(Refuses.columns_absent(names=listed(absent), found=listed(new.names)))
    reasons: list[Finding] = []
    remarks: list[Finding] = []
    values = []
    for feature in analysis.features:
        column = new.columns[finder(feature.name) or 0]
        if feature.levels:
            values.append(_levels(feature, column, reasons))
        else:
            values.append(_numbers(feature, column, new, analysis.table, remarks))
        is_blank = np.isnan(values[-1] if not feature.levels else column.data)
        reasons.append((np.flatnonzero(is_blank), Says.no_value(name=feature.name)))
    for constant in analysis.selection.constants:
        if (j := finder(constant.name)) is not None:
            remarks += _departures(constant, analysis.selection.rows, new.columns[j])

    complete = ~np.logical_or.reduce([np.isnan(column) for column in values])
    X = design_matrix(analysis.features, [np.nan_to_num(column) for column in values])
    forecast = analysis.model.forecast(X)
    is_known = known(forecast.value)
    why = Says.undetermined if analysis.model.separation else Says.off_the_plane
    reasons.append((np.flatnonzero(complete & ~is_known), why()))
    if forecast.remark is not None:
        remarks.insert(0, forecast.remark)
    answered = complete & is_known
    for part in (forecast.value, forecast.low, forecast.high, forecast.stderr):
        if part is not None:
            part[~answered] = np.nan
    remarks = [(rows[answered[rows]], message) for rows, message in remarks]
    reasons, remarks = ([f for f in findings if len(f[0])] for findings in (reasons, remarks))
    return Predictions(new, analysis.target, forecast, reasons, remarks)


def _levels(feature: Feature, column: Column, reasons: list[Finding]) -> Vector:
    """Positions in the feature's levels, and NaN for a label that the fit never saw."""
    column = as_labels(replace(column, kind="number") if column.kind == "empty" else column)
    if column.fault is not None:
        raise InputError(column.fault)
    found = list(map(Finder(feature.levels), column.labels))
    for i, label in enumerate(column.labels):
        if found[i] is None and (answers := as_answers([*feature.levels, label])):
            found[i] = answers.index(answers[-1]) if answers[-1] in answers[:-1] else None
    codes = np.nan_to_num(column.data, nan=len(found)).astype(np.intp)
    rows_of = np.split(
        np.argsort(codes, kind="stable"), np.bincount(codes, minlength=len(found)).cumsum()
    )
    for label, level, rows in zip(column.labels, found, rows_of, strict=False):
        if level is None:
            reasons.append((rows, Says.unseen(name=feature.name, label=label)))
    return np.array([*found, None], dtype=float)[codes]


def _numbers(
    feature: Feature, column: Column, new: Table, fitted: Table, remarks: list[Finding]
) -> Vector:
    if column.fault is not None:
        raise InputError(column.fault)
    if column.kind in ("text", "date"):
        row = int(np.argmax(~np.isnan(column.data)))
        where = {"line": int(new.lines[row]), "name": column.name, "cell": column.values[row]}
        raise InputError(Refuses.not_a_number(**where))
    units = {column.unit, feature.unit}
    if column.kind == "number" and len(units) > 1 and ("%" in units or "" not in units):
        here, there = (unit or Refuses.no_unit() for unit in (column.unit, feature.unit))
        raise InputError(Refuses.unit_differs(name=column.name, here=here, there=there))
    for code in {new.sentinel, fitted.sentinel}:
        if code is not None and code < feature.low:
            column = without_code(column, code)
    is_outside = (column.data < feature.low) | (column.data > feature.high)
    outside = Says.outside(name=feature.name, low=float(feature.low), high=float(feature.high))
    remarks.append((np.flatnonzero(is_outside), outside))
    return column.data


def _departures(constant: Column, rows: Array, column: Column) -> Iterator[Finding]:
    """Rows with another value in a column that never varied, and whose effect is so unknown."""
    usual = constant.data[rows][0]
    if constant.labels:
        label = constant.labels[int(usual)]
        matches = [Finder([label])(other) is not None for other in column.labels]
        is_same = np.isin(column.data, np.flatnonzero(matches))
    else:
        label, is_same = usual.item(), column.data == usual
    differs = ~is_same & ~np.isnan(column.data)
    yield np.flatnonzero(differs), Says.was_constant(name=constant.name, value=label)
