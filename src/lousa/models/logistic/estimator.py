"""`LogisticRegression`."""

import warnings
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Any, Self

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.blocks.threads import one_blas_thread
from lousa.errors import InputError
from lousa.models.base import CertificateWarning, Classifier, classification_rows
from lousa.models.inference import as_level, coefficient_names
from lousa.models.logistic.certificate import NewtonDecrement
from lousa.models.logistic.classes import weigh_classes
from lousa.models.logistic.report import LogisticSummary, Report, Separation, determines
from lousa.models.logistic.softmax import softmax
from lousa.models.logistic.solve import Estimate, penalised, unpenalised
from lousa.validation import as_number, one_of

_ENTRIES_FOR_THREADS = (
    1 << 21
)  # From here on, the cores do more good in the folds than in the BLAS.


class SeparationWarning(CertificateWarning):
    """No finite maximum likelihood estimate exists. `separation_` has the direction."""


class LogisticRegression(Classifier):
    """Minimises the summed log loss plus alpha·‖coef_‖²/2, so alpha is scikit-learn's 1/C.

    With alpha=0 the fit is by maximum likelihood, and has `summary` and `determined`. If the
    classes are then separated, it warns, and `coef_` holds the last finite iterate.
    """

    coef_: Matrix
    intercept_: Vector
    n_iter_: Array
    certificate_: NewtonDecrement
    separation_: Separation | None

    def __init__(
        self, alpha: float = 1.0, *, fit_intercept: bool = True, class_weight: Any = None
    ) -> None:
        self.alpha, self.fit_intercept, self.class_weight = alpha, fit_intercept, class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        alpha = as_number(self.alpha, "alpha", at_least=0)
        intercept = bool(one_of(self.fit_intercept, "fit_intercept", (True, False)))
        rows, classes, totals = weigh_classes(
            *classification_rows(X, y, sample_weight), self.class_weight
        )
        tall = rows.shape[0] > rows.shape[1] and rows.X.size > _ENTRIES_FOR_THREADS
        with np.errstate(all="ignore"), one_blas_thread() if tall else nullcontext():
            if alpha:
                fit, estimate = penalised(rows, totals, alpha, intercept), None
            else:
                fit, estimate = unpenalised(rows, totals, intercept)
        first = int(len(classes) == 2)
        self.coef_, self.intercept_, self.classes_ = (
            fit.coef[first:],
            fit.intercept[first:],
            classes,
        )
        self.certificate_, self.n_iter_ = fit.certificate, np.array([fit.steps])
        self._estimate, self._weighted, self.separation_ = estimate, rows.weights is not None, None
        self._fitted_on(rows)
        if estimate and estimate.escape:
            report = Report(estimate, classes, list(self._column_names()), 0)
            self.separation_ = report.separation(estimate.escape)
            warnings.warn(str(self.separation_), SeparationWarning, stacklevel=2)
        elif failure := fit.certificate.failure:
            warnings.warn(str(failure), CertificateWarning, stacklevel=2)
        return self

    def decision_function(self, X: Any) -> Any:
        """The score of each class; of two, the log-odds of the second."""
        return self._from_scores(X, lambda scores: scores[1] if len(scores) == 2 else scores.T)

    def predict(self, X: Any) -> Any:
        self._require_fitted()
        classes = self.classes_
        return self._from_scores(X, lambda scores: classes[scores.argmax(axis=0)])

    def predict_proba(self, X: Any) -> Any:
        return self._from_scores(X, lambda scores: softmax(scores).T)

    def predict_log_proba(self, X: Any) -> Any:
        return self._from_scores(X, lambda scores: (scores - np.logaddexp.reduce(scores)).T)

    def determined(self, X: Any) -> Any:
        """For each row, whether the data give all its log-odds one finite estimate.

        They do not where it breaks a dependency among the columns, or separation moves it.
        """
        rows, estimate = self._query_rows(X), self._unpenalised("determined")
        return rows.map(lambda block: block, lambda block: determines(estimate, block))

    def summary(
        self, level: float = 0.95, *, names: Iterable[str] | None = None, reference: Any = None
    ) -> LogisticSummary:
        """Wald tests and intervals, for each class against the first or the given `reference`."""
        estimate, labels = self._unpenalised("summary"), self.classes_.tolist()
        index = 0 if reference is None else labels.index(one_of(reference, "reference", labels))
        names = coefficient_names(names, self._column_names(), estimate.coordinates.intercept)
        report = Report(estimate, self.classes_, names, index)
        return report.summary(as_level(level), self._weighted, self.certificate_.failure)

    def _unpenalised(self, method: str) -> Estimate:
        self._require_fitted()
        if self._estimate is None:
            raise InputError(f"{method} needs a fit with alpha=0: a penalty biases the estimates")
        return self._estimate

    def _from_scores(self, X: Any, then: Callable[[Matrix], Array]) -> Any:
        rows = self._query_rows(X)
        coef, intercept, count = self.coef_, self.intercept_[:, None], len(self.classes_)

        def scores(block: Matrix) -> Matrix:
            table = np.zeros((count, len(block)))
            np.add(coef @ block.T, intercept, out=table[-len(coef) :])
            return table

        return rows.map(scores, then)
