"""A Gaussian process with a Matérn 5/2 kernel and one length scale for each variable.

Its hyperparameters θ are the logarithms of the length scales and, last, of the ratio of noise to
signal variance. The mean and the signal variance take their most likely values, in closed form.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector

_LOG_LENGTH_RANGE = np.log([5e-3, 50.0])
_LOG_NOISE_RANGE = np.log([1e-9, 1.0])


def _distances(A: Matrix, B: Matrix) -> Matrix:
    """By one matrix product. The digits that this loses are covered by the kernel's noise."""
    squares = A @ (-2 * B.T)
    squares += np.vecdot(A, A)[:, None]
    squares += np.vecdot(B, B)
    return np.asarray(np.sqrt(np.abs(squares, out=squares), out=squares))


def _matern(r: Matrix) -> Matrix:
    return np.asarray((1 + r * (1 + r / 3)) * np.exp(-r))


@dataclass(frozen=True)
class Kernel:
    """The correlations K among the points so far, which do not depend on the values there."""

    scales: Vector
    noise: float
    S: Matrix  # The points, scaled so that a distance is the r of the kernel.
    whiten: Matrix  # L⁻¹, where LLᵀ = K + noise·I.

    @classmethod
    def of(cls, U: Matrix, theta: Vector) -> Self:
        scales = np.sqrt(5) * np.exp(-theta[:-1])
        S = (U - 0.5) * scales
        # The second term bounds the rounding of K, so that the factorisation cannot fail.
        noise = float(np.exp(theta[-1]) + len(U) * EPSILON * (scales @ scales))
        K = _matern(_distances(S, S)) + noise * np.eye(len(U))
        return cls(scales, noise, S, np.linalg.inv(np.linalg.cholesky(K)))

    def correlations(self, U: Matrix) -> Matrix:
        return _matern(_distances((U - 0.5) * self.scales, self.S))

    def with_point(self, u: Vector) -> "Kernel":
        """One more row of the Cholesky factor and of its inverse, in O(n²)."""
        n = len(self.S)
        row = self.whiten @ self.correlations(u[None])[0]
        pivot = np.sqrt(self.noise + max(1 - row @ row, 0))
        whiten = np.zeros((n + 1, n + 1))
        whiten[:n, :n], whiten[n] = self.whiten, np.append(-row @ self.whiten, 1) / pivot
        return Kernel(self.scales, self.noise, np.vstack([self.S, (u - 0.5) * self.scales]), whiten)


class Posterior:
    """What the process believes, given the values y at the kernel's points."""

    def __init__(self, kernel: Kernel, y: Vector) -> None:
        self.kernel = kernel
        ones, white = kernel.whiten.sum(axis=1), kernel.whiten @ y
        self.mean = ones @ white / (ones @ ones)
        residual = white - self.mean * ones
        self.variance = residual @ residual / len(y)
        self.alpha = residual @ kernel.whiten  # K⁻¹(y − mean)

    def predict(self, U: Matrix) -> tuple[Vector, Vector]:
        """The mean and the standard deviation of the function at each row of `U`."""
        k = self.kernel.correlations(U)
        explained = k @ self.kernel.whiten.T
        unexplained = np.maximum(1 - np.vecdot(explained, explained), 1e-14)
        return self.mean + k @ self.alpha, np.sqrt(self.variance * unexplained)

    def likelihood_gradient(self) -> Vector:
        """∂/∂θ of the log marginal likelihood: ½ tr((ααᵀ/variance − K⁻¹) ∂K/∂θ)."""
        S, whiten = self.kernel.S, self.kernel.whiten
        W = np.outer(self.alpha, self.alpha / self.variance) - whiten.T @ whiten
        r = _distances(S, S)
        G = W * (1 + r) * np.exp(-r) / 3  # ∂Kᵢₖ/∂θⱼ = (1 + r)e⁻ʳ/3 · (Sᵢⱼ − Sₖⱼ)²
        lengths = G.sum(axis=1) @ S**2 - (S * (G @ S)).sum(axis=0)
        return np.append(lengths, self.kernel.noise * W.trace() / 2)


def prior_hyperparameters(d: int) -> Vector:
    """Length scales of a quarter of the cube's diagonal, and almost no noise."""
    return np.log([np.sqrt(d) / 4] * d + [1e-6])


def fit_hyperparameters(U: Matrix, y: Vector, theta: Vector, steps: int) -> Vector:
    """Climb the log posterior from `theta` by Rprop, which needs only the gradient's signs.

    Each log length scale has a normal prior of variance 1. The noise has a flat one: any pull
    would hold it near zero, where the likelihood is almost level.
    """
    d = U.shape[1]
    prior, prior_variance = prior_hyperparameters(d), np.append(np.ones(d), np.inf)
    low, high = np.transpose([_LOG_LENGTH_RANGE] * d + [_LOG_NOISE_RANGE])
    stride, previous = np.append(np.full(d, 0.2), 0.8), np.zeros(d + 1)
    for _ in range(steps):
        gradient = Posterior(Kernel.of(U, theta), y).likelihood_gradient()
        signs = np.sign(gradient - (theta - prior) / prior_variance)
        stride *= np.where(signs * previous < 0, 0.5, 1.2)
        theta, previous = (theta + stride * signs).clip(low, high), signs
    return theta
