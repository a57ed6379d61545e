"""The curvature of f at a point, from the whole Hessian."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import EPSILON, Array, Matrix, Vector
from lousa.optimize.driver import Point
from lousa.optimize.local.problem import DIFFERENCE_STEP, Problem
from lousa.optimize.local.sections import GRADIENT_STEP, VALUE_STEP, Section, section
from lousa.optimize.quasi_newton import Preconditioner
from lousa.optimize.second_order import equilibrating

_BLENDS = 6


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
    slope_errors: Vector

    @property
    def stiff(self) -> Array:
        return np.asarray(self.free & self.trusted & (self.bends > 0))

    @property
    def soft(self) -> Array:
        return np.asarray(self.free & ~self.trusted)

    def extended(self, directions: Matrix, slopes: Vector, bends: Vector) -> "Axes":
        """With more directions to probe, which are not conjugate and so are not trusted."""
        yes = np.ones(len(directions), bool)
        return Axes(
            np.vstack([self.directions, directions]),
            np.append(self.slopes, slopes),
            np.append(self.bends, bends),
            np.append(self.trusted, ~yes),
            np.append(self.free, yes),
            np.append(self.slope_errors, np.full(len(yes), np.inf)),
        )

    def with_blends(self, unit: Vector, *leads: Vector) -> "Axes":
        """With blends of the soft axes, if there are several: f may fall between them, as xyz
        does. The last are the parts of the `leads` that lie among them."""
        if (count := self.soft.sum()) < 2:
            return self
        shares = np.linalg.lstsq((self.directions / unit).T, (leads / unit).T)[0][self.soft].T
        weights = np.random.default_rng(0).normal(size=(_BLENDS, count))
        weights = np.vstack([weights, shares[shares.any(axis=1)]])
        weights *= unit_length(weights @ self.directions[self.soft], unit)[:, None]
        return self.extended(
            weights @ self.directions[self.soft],
            weights @ self.slopes[self.soft],
            weights**2 @ np.abs(self.bends[self.soft]),
        )

    def newton_step(self, slopes: Vector, among: Array) -> Vector:
        return np.asarray(-(slopes[among] / self.bends[among]) @ self.directions[among])


class Survey(Protocol):
    """What is known of f's curvature near a point.

    `span` is the distance, in each variable, over which the curvature changes; `unit` is that or
    the variable's size, if larger. `rounding` is the change in f that comes of rounding the
    variables at a minimum.
    """

    span: Vector
    unit: Vector
    rounding: float

    def preconditioner(self) -> Preconditioner | None: ...

    def axes(self, here: Point) -> Axes: ...


def finite(values: ArrayLike) -> Array:
    """With zero for whatever could not be measured."""
    return np.where(np.isfinite(values), values, 0.0)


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
        sections = self._first_sections(basis)
        first_step = GRADIENT_STEP if problem.has_gradient else VALUE_STEP
        self.span = scale.copy()
        self.span[movable] *= [abs(s.t) / first_step for s in sections]
        self.unit = np.maximum(np.abs(here.w), self.span)
        problem.steps = DIFFERENCE_STEP * self.span
        slopes = np.zeros_like(scale)
        slopes[movable] = [s.slope for s in sections]
        bends = finite([abs(s.bend) for s in sections])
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
            sections = self._sections(axes.directions)
            if any(s.error == np.inf for s in sections):  # An axis leaves the box both ways.
                break
            finer = self._diagonalise(axes.directions, sections, axes.free)
            # Along a valley that curves, long steps can make a level floor seem to bend down.
            finer = replace(finer, trusted=finer.trusted & (finer.bends > 0))
            sharpest, before = (a.bends[a.stiff].max(initial=0) for a in (finer, axes))
            if sharpest < 1e-3 * before:  # A level direction has swamped the stiff ones.
                break
            axes = finer
        if self.problem.has_gradient:
            return replace(axes, slopes=axes.directions @ here.gradient)
        if axes is self._axes:  # Its slopes are those of the point where the survey was made.
            measured = [(s.slope, s.slope_error) for s in self._sections(axes.directions)]
            slopes, errors = finite(measured).reshape(-1, 2).T
            return replace(axes, slopes=slopes, slope_errors=errors)
        return axes

    def _first_sections(self, basis: Matrix) -> list[Section]:
        problem, here = self.problem, self.here
        if problem.has_hessian and problem.has_gradient:
            products = basis @ problem.hessian(here.w)
            if np.isfinite(products).all():
                return [
                    Section(GRADIENT_STEP, d @ here.gradient, d @ Hd, float(d @ Hd == 0), 0.0, Hd)
                    for d, Hd in zip(basis, products, strict=True)
                ]
        return self._sections(basis, longest=np.inf)  # The units are still a guess.

    def _sections(self, basis: Matrix, longest: float = 0.3) -> list[Section]:
        from_values = not self.problem.has_gradient
        return [
            section(self.problem, self.here, d, from_values=from_values, longest=longest)
            for d in basis
        ]

    def _diagonalise(self, basis: Matrix, sections: list[Section], free: Array) -> Axes:
        T = (
            _by_products(basis, sections)
            if self.problem.has_gradient
            else self._by_pairs(basis, sections)
        )
        T = np.where(np.isfinite(T) & (np.outer(free, free) | np.eye(len(T), dtype=bool)), T, 0.0)
        # A bend that is mere noise must stay small, or its axis would blend with the sound ones.
        damping = np.array([1.0 if s.trusted else 100.0 for s in sections])
        size = equilibrating(T) * damping
        T = finite(T / size / size[:, None])
        values, vectors = T.diagonal().copy(), np.eye(len(T))
        values[free], vectors[np.ix_(free, free)] = np.linalg.eigh(T[np.ix_(free, free)])
        errors = (np.minimum([s.error for s in sections], 1.0) / damping**2) @ vectors**2
        trusted = np.abs(values) > 10 * errors + (1e-7 if self.problem.has_gradient else 1e-5)
        mix = vectors.T / size
        if (stiff := free & trusted & (values > 0)).any():
            mix[stiff] = self._parted(mix, basis, values, stiff, free & ~trusted)
            values[stiff] = 1.0
        stretch = unit_length(mix @ basis, self.unit)
        mix *= stretch[:, None]
        slopes = mix @ finite([s.slope for s in sections])
        slope_errors = np.abs(mix) @ finite([s.slope_error for s in sections])
        return Axes(
            finite(mix @ basis), slopes, values * stretch * stretch, trusted, free, slope_errors
        )

    def _parted(
        self, mix: Matrix, basis: Matrix, values: Vector, stiff: Array, soft: Array
    ) -> Matrix:
        """The stiff rows of `mix`, turned into principal axes in our units, each with bend 1.

        Equilibration makes a gentle bend look like a sharp one, and lets their axes mingle. So we
        take the soft axes out of the stiff ones, and rotate those, which keeps them conjugate.
        """
        root, in_units = mix[stiff] / np.sqrt(values[stiff])[:, None], basis / self.unit
        if soft.any():
            level = mix[soft] @ in_units
            sizes = np.abs(level).max(axis=1)
            shares = (
                np.linalg.lstsq(finite(level.T / sizes), finite(root @ in_units).T)[0].T / sizes
            )
            harmless = shares**2 @ np.abs(values[soft]) < 0.1
            root[harmless] -= shares[harmless] @ mix[soft]
        if len(root) > 1:
            reach = root @ in_units
            root = (
                np.linalg.svd(finite(reach / np.abs(reach).max()), full_matrices=False)[0].T @ root
            )
        return np.asarray(root)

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
    T = finite(products) @ basis.T
    effect = finite([abs(s.bend) * s.t**2 for s in sections])
    total = effect[:, None] + effect
    T *= np.where(total > 0, effect[:, None] / total, 0.5)
    return np.asarray(T + T.T)
