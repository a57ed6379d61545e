"""A Gaussian process with a Matérn 5/2 kernel and one length scale for each variable."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lousa.arrays import Matrix, Vector

# The hyperparameters θ are the logarithms of the length scales and, last, of the noise ratio.
_LOG_LENGTH_RANGE = np.log([5e-3, 50.0])
_LOG_NOISE_RANGE = np.log([1e-9, 1.0])
_LOG_LENGTH_PRIOR_SD = 1.0


def _distances(A: Matrix, B: Matrix) -> Matrix:
    squares = A @ (-2 * B.T)
    squares += np.vecdot(A, A)[:, None]
    squares += np.vecdot(B, B)
    return np.asarray(np.sqrt(np.abs(squares, out=squares), out=squares))


def _matern(r: Matrix) -> Matrix:
    return np.asarray((1 + r * (1 + r / 3)) * np.exp(-r))


def _scaled(U: Matrix, theta: Vector) -> Matrix:
    return np.asarray((U - 0.5) * (np.sqrt(5) * np.exp(-theta[:-1])))


def prior_hyperparameters(d: int) -> Vector:
    """Length scales that grow as the cube's diagonal does, and almost no noise."""
    return np.log([0.25 * np.sqrt(d)] * d + [1e-6])


@dataclass(frozen=True)
class GaussianProcess:
    """The posterior given y at the rows of U, with the mean and variance of greatest likelihood."""

    theta: Vector
    S: Matrix  # The points, in units of the length scales.
    r: Matrix
    whiten: Matrix  # L⁻¹, where LLᵀ = K + noise·I.
    mean: float
    variance: float
    alpha: Vector  # K⁻¹(y − mean)

    @classmethod
    def given(cls, U: Matrix, y: Vector, theta: Vector) -> Self:
        S = _scaled(U, theta)
        r = _distances(S, S)
        K = _matern(r) + np.exp(theta[-1]) * np.eye(len(y))
        whiten = np.linalg.inv(np.linalg.cholesky(K))
        ones, white = whiten.sum(axis=1), whiten @ y
        mean = ones @ white / (ones @ ones)
        residual = white - mean * ones
        return cls(theta, S, r, whiten, mean, residual @ residual / len(y), residual @ whiten)

    def predict(self, U: Matrix) -> tuple[Vector, Vector]:
        """The mean and the standard deviation of the function at each row of `U`."""
        k = _matern(_distances(_scaled(U, self.theta), self.S))
        explained = k @ self.whiten.T
        unexplained = np.maximum(1 - np.vecdot(explained, explained), 1e-14)
        return self.mean + k @ self.alpha, np.sqrt(self.variance * unexplained)

    def likelihood_gradient(self) -> Vector:
        """∂/∂θ of the log marginal likelihood: ½ tr((ααᵀ/variance − K⁻¹) ∂K/∂θ)."""
        W = np.outer(self.alpha, self.alpha / self.variance) - self.whiten.T @ self.whiten
        G = W * (1 + self.r) * np.exp(-self.r) / 3  # ∂Kᵢₖ/∂θⱼ = (1 + r)e⁻ʳ/3 · (Sᵢⱼ − Sₖⱼ)²
        lengths = G.sum(axis=1) @ self.S**2 - (self.S * (G @ self.S)).sum(axis=0)
        return np.append(lengths, np.exp(self.theta[-1]) * W.trace() / 2)


def fit_hyperparameters(U: Matrix, y: Vector, theta: Vector, steps: int) -> Vector:
    """Climb the log posterior from `theta` by Rprop, which needs only the gradient's signs."""
    d = U.shape[1]
    prior = prior_hyperparameters(d)
    precision = np.append(np.full(d, _LOG_LENGTH_PRIOR_SD**-2), 0.01)
    low, high = np.transpose([_LOG_LENGTH_RANGE] * d + [_LOG_NOISE_RANGE])
    stride, previous = np.append(np.full(d, 0.2), 0.8), np.zeros(d + 1)
    for _ in range(steps):
        gradient = GaussianProcess.given(U, y, theta).likelihood_gradient()
        signs = np.sign(gradient - precision * (theta - prior))
        stride *= np.where(signs * previous < 0, 0.5, 1.2)
        theta, previous = (theta + stride * signs).clip(low, high), signs
    return theta
