"""What the theory predicts for an iteration, computed without running it: the second routes."""

from collections.abc import Sequence

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.course.solution import Solution
from lousa.optimize import Power, Schedule

_BLOCK = 512


def rotation(degrees: float) -> Matrix:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def descent_in_closed_form(X: Matrix, y: Vector, alpha: float, steps: int) -> Vector:
    """The iterate of descent on ‖Xw − y‖² from zero: mode i keeps (1 − 2ασᵢ²)ᵏ of its error."""
    U, sigma, Vt = np.linalg.svd(X, full_matrices=False)
    return np.asarray((1 - (1 - 2 * alpha * sigma**2) ** steps) * (y @ U) / sigma @ Vt)


def expected_squared_errors(
    Z: Matrix, y: Vector, w_hat: Vector, schedule: Schedule, batch: int, epochs: int
) -> Vector:
    """E‖w − ŵ‖² after each epoch of SGD from zero, with replacement, on the mean squared error.

    With u = (w − ŵ, 1), sample i moves u by −αGᵢu, so M = E uuᵀ obeys a linear recurrence.
    """
    N, d = Z.shape
    rows = np.column_stack([Z, Z @ w_hat - y])
    G = 2 * np.einsum("ni,nj->nij", np.column_stack([Z, np.zeros(N)]), rows)
    mean, identity = G.mean(axis=0), np.eye(d + 1)
    drift = np.kron(mean, identity) + np.kron(identity, mean)
    one_sample = np.mean([np.kron(g, g) for g in G], axis=0)
    spread = one_sample / batch + (1 - 1 / batch) * np.kron(mean, mean)
    u = np.append(-w_hat, 1)
    moments, per_epoch = [np.outer(u, u).ravel()], -(-N // batch)
    for alpha in map(schedule, range(epochs * per_epoch)):
        M = moments[-1]
        moments.append(M - alpha * (drift @ M - alpha * (spread @ M)))
    squares = np.reshape(moments[::per_epoch], (-1, d + 1, d + 1))[:, :d, :d]
    return np.asarray(np.trace(squares, axis1=1, axis2=2))


def check_robbins_monro(sheet: Solution, exponents: Sequence[float]) -> None:
    """Which α₀/kᵖ meet both conditions, against Cauchy's condensation of the two series."""
    schedules = [Power(1, exponent) for exponent in exponents]
    sheet.record("exponents", "expoentes testados", list(exponents))
    verdicts = [schedule.robbins_monro for schedule in schedules]
    sheet.record("robbins_monro", "cumprem as duas condições", verdicts)
    steps = np.array([[schedule(k) for k in range(4 * _BLOCK)] for schedule in schedules])

    def diverges(terms: Matrix) -> Vector:
        """A series of this kind converges just when its sums over doubling blocks shrink."""
        ratio = terms[:, 2 * _BLOCK :].sum(axis=1) / terms[:, _BLOCK : 2 * _BLOCK].sum(axis=1)
        return np.asarray(ratio >= 1)

    condensed = diverges(steps) & ~diverges(steps**2)
    sheet.holds("o veredito coincide com a condensação de Cauchy", condensed == verdicts)
