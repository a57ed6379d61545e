"""The topic `descent`: gradient descent on f(w) = ½wᵀAw − bᵀw."""

import math
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any, Unpack

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.errors import InputError
from lousa.exact import Formula, Ratio, Spectrum, combination, product, spectrum, to_float
from lousa.exact.vectors import array_of, directions, orthogonal_basis, zeros
from lousa.explain.board import Board, Style
from lousa.explain.characteristic import show_eigenvalues
from lousa.explain.derivation import Derivation
from lousa.explain.formulas import briefly, show_givens
from lousa.explain.messages.givens import Says as Givens
from lousa.explain.messages.spectra import Says
from lousa.explain.reduction import indexed, solutions
from lousa.linalg.elimination import row_reduce

_MOST_ITERATIONS = 10
_LARGEST_WRITTEN_OUT = 4


def descent(
    A: Any,
    b: Any = None,
    start: Any = None,
    *,
    step: Any = None,
    iterations: int = 3,
    **style: Unpack[Style],
) -> Derivation:
    """Gradient descent on ½wᵀAw − bᵀw: stable steps, the best step and rate, the first iterates."""
    board = Board(Says.descent(), style)
    A = board.matrix(A, "A", square=True)
    b = zeros(len(A)) if b is None else board.vector(b, "b", size=len(A))
    start = (
        zeros(len(A)) + int(not any(b)) if start is None else board.vector(start, "w₀", size=len(A))
    )
    if step is not None and (step := board.number(step, "α")) <= 0:
        raise InputError(Givens.not_positive(name="α"))
    iterations = board.count(iterations, "iterations", 1, _MOST_ITERATIONS)
    show_givens(board, A=A, b=b, w_0=start)

    A = _show_derivatives(board, A, b)
    found = spectrum(A)
    show_eigenvalues(board, found, "A")
    result: dict[str, Any] = {"hessian": A, "eigenvalues": found.values}
    best = _show_minimizer(board, found, b, start)
    if best is None:
        return board.finish(result | {"x": None, "status": "unbounded"}, answered=False)
    result |= {"x": best, "minimum": -product(b, best) / 2}
    if not A.any():
        return board.finish(result | {"status": "constant"})

    result |= _show_steps(board, [value for value in found.values if value], step)
    result |= _show_iterates(board, A, b, start, result["step"], iterations)
    _check_contraction(board, result["iterates"], best, result["rate"])
    return board.finish(result)


def _show_derivatives(board: Board, A: Matrix, b: Vector) -> Matrix:
    """Returns the Hessian."""
    board.part("derivatives")
    if (A != A.T).any():
        A = (A + A.T) / 2
        board.step(Says.symmetrize(), Formula("A ← {} = {}", Ratio(Formula("A + Aᵀ"), 2), A))
    value, gradient = Formula("f(w) = ½wᵀAw − bᵀw"), Formula("∇f(w) = Aw − b")
    if len(A) <= _LARGEST_WRITTEN_OUT:
        # Lower indices number the iterates, so the coordinates get a letter of their own.
        z, pairs = (
            indexed("z", range(len(A))),
            list(combinations_with_replacement(range(len(A)), 2)),
        )
        weights = [A[i, j] / (1 + (i == j)) for i, j in pairs]
        monomials = [Formula("{}²" if i == j else "{}{}", z[i], z[j]) for i, j in pairs]
        polynomial = combination([*weights, *-b], monomials + z)
        value = Formula("f(z) = ½zᵀAz − bᵀz = {}", polynomial)
        partials = [combination([*row, -c], [*z, None]) for row, c in zip(A, b, strict=True)]
        gradient = Formula("∇f(z) = Az − b = {}", array_of(partials))
    board.step(Says.gradient(), value, Formula("{}; ∇²f = A", gradient))
    return A


def _show_minimizer(board: Board, found: Spectrum, b: Vector, start: Vector) -> Vector | None:
    """The minimiser that descent heads for, or None after a proof that f is unbounded."""
    board.part("minimizer")
    A = found.A
    if found.values[-1] < 0:
        d = found.eigenspaces[-1].basis[:, 0]
        curvature = product(d, product(A, d))
        board.step(Says.saddle(), Formula("d = {}", d))
        board.confirm(Formula("dᵀAd = {} < 0", curvature), curvature < 0)
        return None
    reduction = row_reduce(np.column_stack([A, b]))
    if len(A) in reduction.pivots:
        d = next(d for d in directions(reduction.null_basis[:-1]).T if product(b, d))
        d = d if product(b, d) > 0 else -d
        board.step(Says.slope(), Formula("d = {}; f(td) = −t · {:f}", d, product(b, d)))
        board.check("Ad = 0", product(A, d), 0)
        return None
    best, null = solutions(reduction)
    for n in orthogonal_basis(null).T:
        best = best + n * (product(start - best, n) / product(n, n))
    says = (Says.valley if A.any() else Says.constant) if null.size else Says.minimizer
    board.step(says(), Formula("w^* = {:~}; f(w^*) = −½bᵀw^* = {:~}", best, -product(b, best) / 2))
    board.check("∇f(w^*) = Aw^* − b = 0", product(A, best), b)
    return best


def _show_steps(board: Board, curvatures: list[Any], step: Any) -> dict[str, Any]:
    board.part("steps")
    L, mu = curvatures[0], curvatures[-1]
    board.step(Says.stable(), Formula("L = {}; {} = {:~}", L, Ratio(2, Formula("L")), 2 / L))
    kappa, best_step, best_rate = L / mu, 2 / (L + mu), (L - mu) / (L + mu)
    board.step(
        Says.chebyshev(),
        Formula("α^* = {} = {:~}", Ratio(2, Formula("λ_max + λ_min")), best_step),
        Formula("κ = {} = {:~}", Ratio(Formula("λ_max"), Formula("λ_min")), kappa),
        Formula("ρ^* = {} = {:~}", Ratio(Formula("κ − 1"), Formula("κ + 1")), best_rate),
    )
    says, rate = Says.converges, best_rate
    if step is not None:
        rate = max(1 - step * mu, step * L - 1)
        if rate >= 1:
            says = Says.oscillates if rate == 1 else Says.diverges
        board.step(says(), Formula("α = {}; ρ = max_i |1 − αλ_i| = {:~}", step, rate))
    if rate < 1:
        board.step(Says.pace(k=_steps_to_a_millionth(rate)))
    return {
        "status": says.key,
        "stable_step": 2 / L,
        "condition": kappa,
        "best_step": best_step,
        "best_rate": best_rate,
        "step": best_step if step is None else step,
        "rate": rate,
    }


def _steps_to_a_millionth(rate: Any) -> int | float:
    """The least k with ρᵏ ≤ 10⁻⁶; a float once it is too large to be known to the unit."""
    if rate <= Fraction(1, 10**6):
        return 1
    k = -6 * math.log(10) / math.log1p(min(to_float(rate - 1), -1e-300))
    return math.ceil(k - 1e-9) if k < 1e9 else k


def _show_iterates(
    board: Board, A: Matrix, b: Vector, w: Vector, alpha: Any, iterations: int
) -> dict[str, Any]:
    board.part("iterates")
    iterates, gradients, values, lines = [], [], [], []
    for k in range(iterations + 1):
        gradient = product(A, w) - b
        value = product(w, gradient - b) / 2
        template = "w_{k} = {}; ∇f(w_{k}) = {}; f(w_{k}) = {:~}"
        lines.append(Formula(template, *map(briefly, (w, gradient, value)), k=k))
        iterates.append(w)
        gradients.append(gradient)
        values.append(value)
        if not any(gradient):
            break
        w = w - gradient * alpha
    board.step(Says.iterates(next=Formula("k+1"), alpha=alpha), *lines)
    return {
        "iterates": np.array(iterates),
        "gradients": np.array(gradients),
        "values": array_of(values),
    }


def _check_contraction(board: Board, iterates: Matrix, best: Vector, rate: Any) -> None:
    k = len(iterates) - 1
    first, last = iterates[0] - best, iterates[-1] - best
    holds = product(last, last) <= rate ** (2 * k) * product(first, first)
    board.confirm(Formula("‖w_{k} − w^*‖ ≤ {:p}^{k} ‖w_0 − w^*‖", rate, k=k), holds)
