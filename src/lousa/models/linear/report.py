"""The statistics of a least-squares fit, for errors that are independent and alike."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Vector
from lousa.linalg.frames import column_squares
from lousa.linalg.identification import Identification
from lousa.models.inference import INTERCEPT, Summary, dependencies, f_tail, wald_table
from lousa.models.linear.messages import Says
from lousa.models.linear.solution import Residuals
from lousa.text import Phrase


class Predictions(NamedTuple):
    """`mean_low` and `mean_high` bound the expected y; `low` and `high`, one new observation."""

    mean: Any
    stderr: Any
    mean_low: Any
    mean_high: Any
    low: Any
    high: Any


@dataclass(frozen=True, repr=False)
class LinearSummary(Summary):
    """`rank` counts the intercept. A measure is None where it is undefined."""

    observations: float
    rank: int
    dof: float
    rss: float | None
    residual_sd: float | None
    r_squared: float | None
    adjusted_r_squared: float | None
    f_statistic: float | None
    f_p_value: float | None

    labels: ClassVar[dict[str, Phrase]] = {
        "observations": Says.observations,
        "rank": Says.rank,
        "dof": Says.dof,
        "rss": Says.rss,
        "residual_sd": Says.residual_sd,
        "r_squared": Says.r_squared,
        "adjusted_r_squared": Says.adjusted_r_squared,
        "f_statistic": Says.f_statistic,
        "f_p_value": Says.f_p_value,
    }


def summarise(
    known: Identification,
    residuals: Residuals,
    estimates: Vector,
    target: int,
    names: list[str],
    level: float,
) -> LinearSummary:
    """`estimates` holds the intercept and then the coefficients of one target."""
    frame, weight, centre, scale = known.columns[:4]
    dof, sd, unit = residuals.dof, residuals.sd[target], residuals.y.unit[target]
    total, rss = residuals.total[target], np.maximum(residuals.rss[target], 0)
    y_length = np.hypot(total**0.5, residuals.y.origin[target] / unit * weight**0.5)
    exact = rss**0.5 <= EPSILON * y_length + residuals.rounding * total**0.5

    with np.errstate(all="ignore"):
        spreads = np.sqrt(column_squares(known.W.T)) / scale
        stderrs = np.append(
            sd * known.leverage(np.zeros((1, len(names)))) ** 0.5, sd / frame.unit * spreads
        )
        unexplained = np.minimum(rss / total, 1)
        f = (
            (1 - unexplained) / known.rank / (unexplained / dof)
            if dof > 0 and not exact
            else np.nan
        )
        adjusted = 1 - unexplained * (weight - centre) / dof if dof > 0 else np.nan
        sum_of_squares = rss * unit * unit
    estimates = np.where([known.intercept_identified, *known.identified], estimates, np.nan)
    kept = slice(0 if centre else 1, None)
    table = wald_table([INTERCEPT, *names][kept], estimates[kept], stderrs[kept], dof, level)
    if exact:
        table = {name: row._replace(statistic=None, p_value=None) for name, row in table.items()}

    notes = {
        Says.no_freedom: dof <= 0,
        Says.exact_fit: exact and dof > 0,
        Says.uncentred: not centre,
        Says.frequencies: weight != residuals.rows,
    }
    return LinearSummary(
        Says.title(),
        table,
        "t",
        level,
        dependencies(known, names),
        tuple(note() for note, applies in notes.items() if applies),
        _whole(weight),
        known.rank + centre,
        _whole(max(dof, 0.0)),
        _defined(sum_of_squares),
        _defined(sd),
        _defined(1 - unexplained),
        _defined(adjusted),
        _defined(f),
        f_tail(float(f), known.rank, dof) if np.isfinite(f) else None,
    )


def _defined(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


def _whole(value: float) -> float:
    return int(value) if value.is_integer() and value < 2**53 else value
