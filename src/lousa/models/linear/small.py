"""The blackboard method for a small, plain problem, whose time is the count of numpy calls.

It has a third of the general solver's calls, and hands over to it at the first doubt.
"""

from functools import partial
from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.blocks import Rows
from lousa.linalg.doubled import cancelling_product
from lousa.linalg.frames import Frame
from lousa.linalg.gram import Gram
from lousa.linalg.identification import Columns, Identification
from lousa.linalg.scaling import SAFE_SQUARES
from lousa.linalg.whitening import whiten
from lousa.models.linear.certificate import TOLERANCE, Orthogonality
from lousa.models.linear.solution import Residuals, Solution

_MOST_ROWS, _MOST_COLUMNS, _MOST_ALPHAS = 1024, 12, 16
_MOST_ERROR = 3e-13
_LEAST_SPREAD = 1e-6  # Of a column's sum of squares, the share that centring must leave.
_LEAST_SLACK = 1e-3  # Of 1 − h.


class Small(NamedTuple):
    """A = [X, y] with its `mean` and its columns' `sizes`; C is A centred, and S = CᵀC."""

    A: Matrix
    mean: Vector
    sizes: Vector
    C: Matrix
    S: Matrix

    @classmethod
    def of(cls, rows: Rows) -> Self | None:
        """None unless there is one target, no weights, and every column varies in a safe range."""
        X, y, (n, d) = rows.X, rows.y, rows.shape
        plain = type(X) is np.ndarray and X.dtype == float and y.ndim == 1 and rows.weights is None
        if not (plain and d < n <= _MOST_ROWS and d <= _MOST_COLUMNS):
            return None
        A = np.concatenate([X, y[:, None]], axis=1)
        mean = np.full(n, 1 / n) @ A
        C = A - mean
        S = C.T @ C
        squares = S.diagonal() + n * mean * mean
        varies = (S.diagonal() - _LEAST_SPREAD * squares).min() > SAFE_SQUARES[0]
        return (
            cls(A, mean, np.sqrt(squares), C, S)
            if varies and squares.max() < SAFE_SQUARES[1]
            else None
        )

    def solve(self, alpha: float) -> Solution | None:
        """The normal equations, and one step of refinement with an accurate residual."""
        A, mean, sizes, C, S = self
        scale = np.sqrt(S.diagonal()[:-1] + alpha)
        G = S[:-1, :-1] / (scale[:, None] * scale)
        G.flat[:: len(G) + 1] = 1
        if (whitening := whiten(G)) is None or whitening.error > _MOST_ERROR:
            return None
        W = whitening.W
        scaled = W @ (S[-1, :-1] / scale @ W)
        x = np.append(-scaled / scale, 1)  # The residual is A x − b.
        b = mean @ x
        r = cancelling_product(A, sizes, x, -b)
        gradient = (r @ C + alpha * x)[:-1] / scale
        missed, shift = gradient @ W, r.sum() / len(r)
        step = W @ missed / scale
        intercept, rss = b + (shift - mean[:-1] @ step), r @ r - missed @ missed - len(r) * shift**2

        y_length = S[-1, -1] ** 0.5
        residual = float(np.abs(gradient).max() / (y_length + np.abs(scaled).sum()))
        rounding = EPSILON * float(sizes @ np.abs(x) / y_length)
        proof = Orthogonality(residual, TOLERANCE, len(S), whitening.condition, rounding)
        zeros = np.zeros(len(S))
        frames = (Frame(mean[i], zeros[i] + 1, zeros[i]) for i in (np.s_[:-1], np.s_[-1:]))
        gram = Gram(
            len(A),
            float(len(A)),
            next(frames),
            next(frames),
            S[:-1, :-1],
            S[:-1, -1:],
            S[-1, -1:],
            True,
        )
        residuals = Residuals.of(gram, np.array([rss]), proof)
        coef = (step - x[:-1])[:, None]
        return Solution(coef, np.array([intercept]), proof, residuals, partial(_identify, gram, W))

    def leave_one_out(self, alphas: Vector) -> Vector | None:
        """The mean of (r / (1 − h))² for each alpha, from one inverse for each."""
        if len(alphas) > _MOST_ALPHAS:
            return None
        Z, y, S, n = self.C[:, :-1], self.C[:, -1], self.S[:-1, :-1], len(self.C)
        scale = np.sqrt(S.diagonal() + alphas[:, None])[:, None]
        G = S / (scale * scale.mT)
        G.reshape(len(G), -1)[:, :: len(S) + 1] = 1
        try:
            inverses = np.linalg.inv(G)
        except np.linalg.LinAlgError:
            return None
        U = Z @ (inverses / (scale * scale.mT))
        slack = 1 - 1 / n - np.vecdot(U, Z)
        if not (slack.min() > _LEAST_SLACK and EPSILON * np.abs(inverses).max() < _MOST_ERROR):
            return None
        errors = (y - U @ self.S[-1, :-1]) / slack
        return np.asarray(np.vecdot(errors, errors) / n)


def _identify(gram: Gram, W: Matrix) -> Identification:
    return Identification(Columns.of(gram, True), W)
