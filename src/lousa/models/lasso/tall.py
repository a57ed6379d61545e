"""Tall data: one pass leaves a square root of the Gram matrix, which stands in for the rows."""

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.blocks import Rows
from lousa.linalg.frames import column_squares
from lousa.linalg.gram import centred_gram, centred_root
from lousa.models.lasso.active_set import Iterate, minimise
from lousa.models.lasso.certificate import duality_gap
from lousa.models.lasso.problem import Fit, Problem, penalties

_MOST_ERROR = 1e-9  # That the Gram matrix may leave in the coefficients, relative to their size.


class Tall(Problem):
    def __init__(self, rows: Rows, centre: bool) -> None:
        self.rows, self.gram = rows, (gram := centred_gram(rows, centre))
        lengths = np.sqrt(np.concatenate([gram.squares, gram.yy]))
        lengths[lengths == 0] = 1
        self.lengths, spreads = lengths, lengths / gram.weight**0.5
        self.spreads, self.y_spread = (
            spreads[:-1] * gram.x.unit,
            float(spreads[-1] * gram.y.unit[0]),
        )

    @property
    def largest_alpha(self) -> float:
        cosines = np.abs(self.gram.xy[:, 0]) / self.lengths[:-1] / self.lengths[-1]
        return float((cosines * self.spreads).max()) * self.y_spread

    def path(self, alphas: Vector) -> list[Fit]:
        # The shift lets Cholesky through dependent columns, which matter only if they are chosen.
        shift = EPSILON * (len(self.lengths) + 8)
        try:
            L = np.linalg.cholesky(self._cosines(shift))
            fits = self._path(L[:-1], L[-1], 0.0, alphas, shift)
        except np.linalg.LinAlgError:
            fits = []
        if len(fits) < len(alphas):
            R, qty, rss = centred_root(self.rows, self.gram)
            scale, y_scale = self.lengths[:-1], self.lengths[-1]
            A = np.ascontiguousarray((R / scale).T)
            fits += self._path(A, qty[:, 0] / y_scale, rss[0] / y_scale**2, alphas[len(fits) :], 0)
        return fits

    def _cosines(self, shift: float) -> Matrix:
        """The lower triangle of the Gram matrix of [X y], with unit columns."""
        G = np.zeros((len(self.lengths),) * 2)
        G[:-1, :-1], G[-1, :-1] = self.gram.xx, self.gram.xy[:, 0]
        G /= self.lengths
        G /= self.lengths[:, None]
        G.flat[:: len(G) + 1] = 1 + shift
        return G

    def _path(self, A: Matrix, b: Vector, rss: float, alphas: Vector, error: float) -> list[Fit]:
        """The fits, up to the first that an `error` in the Gram matrix could spoil."""
        fits, here, means = list[Fit](), Iterate.zero(b), self.gram.x.mean
        for alpha in alphas.tolist():
            lam = penalties(alpha, self.y_spread, self.spreads)
            here = minimise(A, b, lam, here)
            index, _, W = here.face
            if error * column_squares(W).max(initial=0) > _MOST_ERROR:
                break
            coef = here.w * self.y_spread / self.spreads[index]
            intercept = float(self.gram.y.mean[0] - means[index].dot(coef))
            certificate = duality_gap(b, lam, here, float(rss), self.y_spread)
            fits.append(Fit(index, coef, intercept, certificate, here.rounds))
        return fits
