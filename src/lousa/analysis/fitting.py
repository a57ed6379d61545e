"""The steps from a table to a fit: rows and columns, the target, the matrix, the model."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lousa.analysis.encoding import Feature, design_matrix, is_indicator
from lousa.analysis.messages import Says
from lousa.analysis.model import Model, Problem
from lousa.analysis.refusals import Refuses
from lousa.analysis.selection import Selection, select
from lousa.analysis.target import Target, choose_target
from lousa.errors import InputError
from lousa.models.base import CertificateWarning
from lousa.models.inference import INTERCEPT
from lousa.tables import Table
from lousa.tables.header import distinct
from lousa.validation import as_count, as_number, one_of

MODELS = ("linear", "ridge", "lasso", "logistic", "knn")


@dataclass(frozen=True, eq=False)
class Analysis:
    """A model, with all that was decided on the way to it."""

    table: Table
    selection: Selection
    target: Target
    features: list[Feature]
    terms: list[str]
    model: Model
    is_automatic: bool


def fit(
    table: Table,
    target: str,
    *,
    features: Sequence[str] | None = None,
    exclude: Sequence[str] = (),
    model: str | None = None,
    event: str | None = None,
    alpha: float | None = None,
    k: int | None = None,
    progress: bool = False,
) -> Analysis:
    """Fit the column `target`. Whatever is not given is chosen from the data, and stated."""
    one_of(model, "model", (None, *MODELS))
    if alpha is not None and model not in ("ridge", "lasso"):
        raise InputError(
            Refuses.needs_model(option="--alpha", models="--model ridge, --model lasso")
        )
    if k is not None and model != "knn":
        raise InputError(Refuses.needs_model(option="--k", models="--model knn"))
    alpha = None if alpha is None else as_number(alpha, "alpha", above=0)
    k = None if k is None else as_count(k, "k")

    selection = select(table, target, features, exclude)
    outcome = choose_target(selection.target, selection.rows, model, event)
    encoded = [Feature.of(column, selection.rows) for column in selection.features]
    used = [feature for feature, _ in encoded]
    X = design_matrix(used, [values for _, values in encoded])
    del encoded
    terms = distinct([INTERCEPT, *(term for feature in used for term in feature.terms)])[0][1:]
    problem = Problem(X, outcome.y, terms, is_indicator(used), outcome.classes, progress)
    with warnings.catch_warnings(), np.errstate(over="ignore"):
        warnings.simplefilter("ignore", CertificateWarning)  # The report says it, in words.
        fitted = _fit(problem, model, alpha, k)
    return Analysis(table, selection, outcome, used, terms, fitted, is_automatic=model is None)


def _fit(problem: Problem, name: str | None, alpha: float | None, k: int | None) -> Model:
    # Each kind of model is imported only when it is used, since start-up is most of a small fit.
    if name == "knn":
        from lousa.analysis.neighbours import neighbours

        return neighbours(problem, k)
    if problem.classes:
        from lousa.analysis.classification import logistic, penalised_logistic

        return penalised_logistic(problem, alpha) if name == "ridge" else logistic(problem)
    from lousa.analysis.regression import lasso, least_squares, ridge

    rows, terms = problem.X.shape
    if name is None and terms + 1 >= rows:
        model = ridge(problem, None)
        return replace(model, notes=[Says.too_wide(rows=rows, terms=terms + 1), *model.notes])
    if name in ("ridge", "lasso"):
        return (ridge if name == "ridge" else lasso)(problem, alpha)
    return least_squares(problem)
