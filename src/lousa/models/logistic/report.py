"""The statistics of an unpenalised fit, for each class against a reference."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from lousa.arrays import Array, Matrix
from lousa.models.inference import INTERCEPT, Summary, dependencies, wald_table
from lousa.models.logistic.messages import Says
from lousa.models.logistic.separation import Escape
from lousa.models.logistic.softmax import contrasts, margins
from lousa.models.logistic.solve import Estimate
from lousa.text import Language, Message, Phrase

_ROUNDING = 1e-9
_COMPONENTS_SHOWN = 12


@dataclass(frozen=True)
class Separation:
    """Adding any positive multiple of `direction` to the coefficients raises the likelihood.

    It is keyed like the summary's coefficients, and its largest slope is ±1. `rows` is the weight
    of the rows in which it rules out a class.
    """

    complete: bool
    direction: dict[str, float]
    rows: float
    message: Message

    def __str__(self) -> str:
        return str(self.message)


@dataclass(frozen=True, repr=False)
class LogisticSummary(Summary):
    """With several classes a coefficient is called "class: column". None stands for undefined."""

    reference: Any
    separation: Separation | None
    observations: float
    parameters: int
    log_likelihood: float
    deviance: float
    null_deviance: float
    pseudo_r_squared: float
    aic: float
    bic: float
    lr_statistic: float | None
    lr_p_value: float | None

    labels: ClassVar[dict[str, Phrase]] = {
        field: getattr(Says, field) for field in __annotations__ if hasattr(Says, field)
    }

    def to_dict(self, lang: Language = "en") -> dict[str, Any]:
        found = self.separation
        shown = found and {"complete": found.complete, "direction": found.direction}
        return super().to_dict(lang) | {"reference": self.reference, "separation": shown}


class Report:
    """Coefficients are linear functions of θ: one for each class but the reference, and term."""

    def __init__(
        self, estimate: Estimate, classes: Array, names: list[str], reference: int
    ) -> None:
        self.estimate, self.names, self.classes = estimate, names, classes.tolist()
        self.reference = self.classes.pop(reference)
        C, coordinates = contrasts(len(classes)), estimate.coordinates
        self.against = np.delete(C - C[reference], reference, axis=0)
        coef, intercept = coordinates.coefficients(np.eye(len(coordinates.penalty(0))))
        self.first = 0 if coordinates.intercept else 1
        self.terms = np.vstack([intercept, coef.T])[self.first :]
        self.keys = terms = [INTERCEPT, *names][self.first :]
        if len(self.classes) > 1:
            self.keys = [f"{label}: {term}" for label in self.classes for term in terms]

    def separation(self, escape: Escape) -> Separation:
        values = self._changes(escape.direction)
        values /= np.abs(values[:, 1 - self.first :]).max()
        direction = dict(zip(self.keys, values.ravel().tolist(), strict=True))
        parts: list[object] = [
            Says.component(name=Says.intercept() if key == INTERCEPT else key, value=value)
            for key, value in direction.items()
            if value
        ]
        shown = parts[:_COMPONENTS_SHOWN] + ["…"] * (len(parts) > _COMPONENTS_SHOWN)
        complete = escape.subspace.basis.shape[1] == len(escape.direction)
        rows, total = _whole(escape.helped), _whole(self.estimate.totals.sum())
        phrase = Says.complete if complete else Says.quasi
        return Separation(
            complete, direction, rows, phrase(direction=shown, rows=rows, total=total)
        )

    def summary(self, level: float, weighted: bool, failure: Message | None) -> LogisticSummary:
        known, coordinates, totals, theta, covariance, value, escape = self.estimate
        # Rows of unit size keep the squares of extreme coefficients in range.
        sizes = np.abs(self.terms).max(axis=1, initial=np.finfo(float).tiny)
        functions = np.kron(self.against, self.terms / sizes[:, None])
        sizes = np.tile(sizes, len(self.against))
        identified = [known.intercept_identified, *known.identified][self.first :]
        given = np.tile(identified, len(self.against)) & (covariance is not None)
        if escape:
            given &= self._changes(escape.subspace.generic()).ravel() == 0
        variances = 0 if covariance is None else np.vecdot(functions @ covariance, functions)
        estimates = np.where(given, functions @ theta * sizes, np.nan)
        table = wald_table(
            self.keys, estimates, np.sqrt(np.abs(variances)) * sizes, math.inf, level
        )

        weight, separation = float(totals.sum()), escape and self.separation(escape)
        shares = totals / weight if coordinates.intercept else 1 / len(totals)
        deviance, null = 2 * value, float(-2 * np.sum(totals * np.log(shares)))
        tested = len(self.against) * known.rank
        ratio = max(null - deviance, 0.0) if tested and not failure else None
        notes = [separation.message if separation else failure]
        notes += [Says.in_the_limit()] if separation and given.any() else []
        notes += [Says.frequencies()] if weighted else []
        title = Says.binary_title if len(self.classes) == 1 else Says.multinomial_title
        return LogisticSummary(
            title(event=str(self.classes[0]), reference=str(self.reference)),
            table,
            "z",
            level,
            dependencies(known, self.names),
            tuple(note for note in notes if note),
            self.reference,
            separation,
            _whole(weight),
            len(theta),
            0.0 - value,
            deviance,
            null,
            1 - deviance / null,
            deviance + 2 * len(theta),
            deviance + math.log(weight) * len(theta),
            ratio,
            None if ratio is None else chi_squared_tail(ratio, tested),
        )

    def _changes(self, direction: Array) -> Matrix:
        """Of each coefficient along a direction in θ, with zero for what is only rounding."""
        free = direction.reshape(len(self.against), -1)
        changes = self.against @ free @ self.terms.T
        rounding = _ROUNDING * (np.abs(self.terms) @ np.abs(free).max(axis=0))
        return np.where(np.abs(changes) > rounding, changes, 0.0)


def determines(estimate: Estimate, X: Matrix) -> Array:
    """For each row, whether all its log-odds have one finite estimate."""
    determined = estimate.known.determines(X)
    if estimate.escape:
        C = contrasts(len(estimate.totals))
        drift = C @ estimate.escape.subspace.generic().reshape(C.shape[1], -1)
        Z = estimate.coordinates.design(X)
        determined &= ~margins(Z, np.zeros(len(X), np.intp), drift).any(axis=0)
    return determined


def chi_squared_tail(statistic: float, dof: int) -> float:
    """P(χ² > statistic): a finite sum of Poisson terms, plus a normal tail if `dof` is odd."""
    if (x := statistic / 2) <= 0:
        return 1.0
    orders = (k + dof % 2 / 2 for k in range(dof // 2))
    terms = math.fsum(math.exp(a * math.log(x) - x - math.lgamma(a + 1)) for a in orders)
    return min(1.0, terms + dof % 2 * math.erfc(x**0.5))


def _whole(value: float) -> float:
    return int(value) if value.is_integer() and value < 2**53 else float(value)
