"""The curvature of f at a point, from the whole Hessian."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from lousa.arrays import EPSILON, Array, Matrix, Vector
from lousa.optimize.driver import Point
from lousa.optimize.local.problem import DIFFERENCE_STEP, Problem
from lousa.optimize.local.sections import GRADIENT_STEP, VALUE_STEP, Section, section
from lousa.optimize.quasi_newton import Preconditioner
from lousa.optimize.second_order import equilibrating


@dataclass(frozen=True, eq=False)
class Axes:
    """Conjugate directions, as rows one unit long, with the slope and the bend of f along each.

    A bend that is not `trusted` cannot be told from zero. An axis that is not `free` is a
    variable held by its bound.
    """

    directions: Matrix
    slopes: Vector
    bends: Vector
    trusted: Array
    free: Array

    @property
    def stiff(self) -> Array:
        return np.asarray(self.free & self.trusted & (self.bends > 0))

    def newton_step(self, slopes: Vector, among: Array) -> Vector:
        return np.asarray(-(slopes[among] / self.bends[among]) @ self.directions[among])


class Survey(Protocol):
    """What is known of f's curvature near a point.

    `unit` is each variable's natural size, and `rounding` the change in f that comes of
    rounding the variables at a minimum.
    """

    unit: Vector
    rounding: float

    def preconditioner(self) -> Preconditioner | None: ...

    def axes(self, here: Point) -> Axes: ...


def unit_length(directions: Matrix, unit: Vector) -> Vector:
    """The factors that make each row move some variable by its unit, and none by more."""
    return np.asarray(1 / np.abs(directions / unit).max(axis=-1))


class DenseSurvey:
    """Differences along each variable; and again along the axes, if they are ill-conditioned."""

    def __init__(self, problem: Problem, here: Point) -> None:
        self.problem, self.here = problem, here
        scale = problem.scale(here.w)
        movable = np.ones(len(scale), bool)
        if problem.box is not None:
            movable = problem.box.low < problem.box.high
        basis = np.diag(scale)[movable]
        sections = self._sections(basis)
        first_step = GRADIENT_STEP if problem.has_gradient else VALUE_STEP
        natural = scale.copy()
        natural[movable] *= [abs(s.t) / first_step for s in sections]
        self.unit = np.maximum(np.abs(here.w), natural)
        problem.steps = DIFFERENCE_STEP * natural
        slopes = np.zeros_like(scale)
        slopes[movable] = [s.slope for s in sections]
        bends = np.nan_to_num([abs(s.bend) for s in sections], posinf=0)
        self.rounding = float(bends @ (EPSILON * self.unit / scale)[movable] ** 2)
        self._axes = self._diagonalise(basis, sections, problem.free(here.w, slopes)[movable])

    def preconditioner(self) -> Preconditioner:
        """|∇²f|⁻¹, damped so that Newton's step is at most a unit along any axis."""
        axes = self._axes
        stiffness = np.maximum(np.abs(axes.bends), np.abs(axes.slopes))
        root = axes.directions / np.sqrt(np.where(stiffness > 0, stiffness, np.inf))[:, None]
        return lambda v: root.dot(v).dot(root)

    def axes(self, here: Point) -> Axes:
        axes, self.here = self._axes, here
        for _ in range(2):
            if axes.trusted[axes.free].all() or axes.free.sum() < 2:
                break
            sections = self._sections(axes.directions, exact=False)
            if any(s.error == np.inf for s in sections):  # An axis leaves the box both ways.
                break
            axes = self._diagonalise(axes.directions, sections, axes.free)
        if self.problem.has_gradient:
            return replace(axes, slopes=axes.directions @ here.gradient)
        if axes is self._axes:  # Its slopes are those of the point where the survey was made.
            slopes = [s.slope for s in self._sections(axes.directions)]
            return replace(axes, slopes=np.nan_to_num(slopes))
        return axes

    def _sections(self, basis: Matrix, exact: bool = True) -> list[Section]:
        problem, here = self.problem, self.here
        if exact and problem.has_hessian and problem.has_gradient:
            products = basis @ problem.hessian(here.w)
            if np.isfinite(products).all():
                return [
                    Section(GRADIENT_STEP, d @ here.gradient, d @ Hd, float(d @ Hd == 0), 0.0, Hd)
                    for d, Hd in zip(basis, products, strict=True)
                ]
        return [section(problem, here, d, from_values=not problem.has_gradient) for d in basis]

    def _diagonalise(self, basis: Matrix, sections: list[Section], free: Array) -> Axes:
        T = (
            _by_products(basis, sections)
            if self.problem.has_gradient
            else self._by_pairs(basis, sections)
        )
        T = np.where(np.isfinite(T) & (np.outer(free, free) | np.eye(len(T), dtype=bool)), T, 0.0)
        size = equilibrating(T)
        T = T / size / size[:, None]
        values, vectors = T.diagonal().copy(), np.eye(len(T))
        values[free], vectors[np.ix_(free, free)] = np.linalg.eigh(T[np.ix_(free, free)])
        errors = np.minimum([s.error for s in sections], 1.0) @ vectors**2
        mix = vectors.T / size
        stretch = unit_length(mix @ basis, self.unit) if len(T) else size
        mix *= stretch[:, None]
        slopes = mix @ np.nan_to_num([s.slope for s in sections])
        trusted = np.abs(values) > 10 * errors + 1e-7
        return Axes(mix @ basis, slopes, values * stretch * stretch, trusted, free)

    def _by_pairs(self, basis: Matrix, sections: list[Section]) -> Matrix:
        """Each mixed derivative, from the values at the corners that two steps make."""
        here, value = self.here, self.problem.value
        T = np.diag([s.bend for s in sections])
        for i, a in enumerate(sections):
            for j, b in enumerate(sections[:i]):
                corner = a.t * basis[i] + b.t * basis[j]
                twist = value(here.w + corner) - here.value - a.rises[0] - b.rises[0]
                opposite = value(here.w - corner) - here.value - a.rises[1] - b.rises[1]
                if np.isfinite(opposite):
                    twist = (twist + opposite) / 2
                T[i, j] = T[j, i] = twist / a.t / b.t
        return T


def _by_products(basis: Matrix, sections: list[Section]) -> Matrix:
    """Each mixed derivative is measured twice. The step that changes f more rounds less."""
    products = np.array([s.product for s in sections]).reshape(basis.shape)
    T = np.where(np.isfinite(products), products, 0.0) @ basis.T
    effect = np.nan_to_num([abs(s.bend) * s.t**2 for s in sections], posinf=0)
    total = effect[:, None] + effect
    T *= np.where(total > 0, effect[:, None] / total, 0.5)
    return np.asarray(T + T.T)
