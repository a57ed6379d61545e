"""Showing how eigenvalues are found: the characteristic polynomial, its factors and its roots."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from lousa.arrays import Matrix
from lousa.exact import Formula, Grid, Polynomial, Ratio, Spectrum, Surd, combination, joined, table
from lousa.exact.factoring import Factor
from lousa.exact.roots import isolating_interval
from lousa.exact.vectors import array_of
from lousa.explain.board import Board
from lousa.explain.factorizations import is_triangular
from lousa.explain.formulas import briefly
from lousa.explain.messages.spectra import Says
from lousa.explain.reduction import indexed

_LARGEST_DETERMINANT_SHOWN = 4
_LAMBDA = Formula("λ")


def show_eigenvalues(board: Board, spectrum: Spectrum, letter: str) -> None:
    """The parts `polynomial` and `eigenvalues`, for the matrix that is called `letter`."""
    board.part("polynomial")
    triangular = is_triangular(spectrum.A)
    _show_polynomial(board, spectrum, Formula(letter), triangular)

    board.part("eigenvalues")
    factors = sorted(spectrum.factors, key=_place)
    if not triangular and (len(factors) > 1 or factors[0].multiplicity > 1):
        sign = "−" * (len(spectrum.A) % 2)
        board.step(Says.factor(), Formula(f"p(λ) = {sign}{{}}", joined("", map(_power, factors))))
    for factor in factors:
        if not factor.is_exact:
            _show_isolation(board, factor, spectrum)
        elif factor.polynomial.degree == 2:
            _show_quadratic(board, factor.polynomial)
    is_real = not any(value.imag for value in spectrum.values)
    says = Says.eigenvalues if is_real else Says.complex_eigenvalues
    board.step(says(), joined("; ", _equalities(spectrum)))


def _signed(spectrum: Spectrum) -> Polynomial:
    """p(λ) = det(A − λI), as it is taught; a Spectrum holds the monic det(λI − A)."""
    p = spectrum.polynomial
    return Polynomial(tuple(-c for c in p.coefficients)) if p.degree % 2 else p


def _show_polynomial(board: Board, spectrum: Spectrum, M: Formula, triangular: bool) -> None:
    A, n, signed = spectrum.A, len(spectrum.A), _signed(spectrum)
    shifted = A.copy()
    for i in range(n):
        shifted[i, i] = combination([A[i, i], -1], [None, _LAMBDA])
    sides: list[Any] = [Formula("det({} − λI)", M)]
    if 1 < n <= _LARGEST_DETERMINANT_SHOWN:
        sides.append(Grid(shifted, brackets="||"))
    message, sums = Says.polynomial(M=M), []
    if n == 1:
        sides.append(shifted[0, 0])
    elif triangular:
        message = Says.triangular(step=message)
        sides.append(joined("", [Formula("({})", x) for x in shifted.diagonal()]))
    elif n == 2:
        cross = Formula("({})({}) − {:f} · {:f}", *shifted.diagonal(), A[0, 1], A[1, 0])
        sides += [cross, signed]
    else:
        message = Says.minors(step=message)
        if n == 3:
            sides.append(Formula("−λ³ + tr({})λ² − mλ + det({})", M, M))
            sums = [_principal_minors(A, M, signed), Formula("p(λ) = {}", signed)]
        else:
            sides.append(signed)
    board.step(message, Formula("p(λ) = {}", joined(" = ", sides)), *sums)


def _principal_minors(A: Matrix, M: Formula, signed: Polynomial) -> Formula:
    _, trace, minus_m, determinant = signed.coefficients
    minors = [A[i, i] * A[j, j] - A[i, j] * A[j, i] for i, j in combinations(range(3), 2)]
    return Formula(
        "tr({M}) = {} = {}; m = {} = {}; det({M}) = {}",
        *(joined(" + ", A.diagonal(), "f"), trace, joined(" + ", minors, "f"), -minus_m),
        determinant,
        M=M,
    )


def _place(factor: Factor) -> tuple[Any, ...]:
    """λ itself first, then by degree, with larger roots first."""
    return factor.roots != [0], factor.polynomial.degree, -factor.roots[0].real


def _power(factor: Factor) -> Formula:
    base = _LAMBDA if factor.roots == [0] else Formula("({})", factor.polynomial)
    return base if factor.multiplicity == 1 else Formula("{}^{}", base, factor.multiplicity)


def _show_quadratic(board: Board, f: Polynomial) -> None:
    _, b, c = f.coefficients
    if b == 0:
        formula = Formula("λ = ±{:root}", -c)
    else:
        discriminant = Formula("{:p}² − 4 · {:f}", b, c)
        spelled, simple = (Formula("{} ± {:root}", -b, d) for d in (discriminant, b * b - 4 * c))
        formula = Formula("λ = {} = {}", Ratio(spelled, 2), Ratio(simple, 2))
    board.step(Says.quadratic(f=f), formula)


def _show_isolation(board: Board, factor: Factor, spectrum: Spectrum) -> None:
    f, g, definition = factor.polynomial, Formula("g"), [Formula("g(λ) = {}", factor.polynomial)]
    if f.degree == len(spectrum.A):
        f, g, definition = _signed(spectrum), Formula("p"), []
    message = Says.no_closed_form(g=g)
    if not any(isinstance(c, Surd) for c in f.coefficients):
        message = Says.no_rational_root(g=g, rest=message)
    board.step(message, *definition)
    real = sorted((root for root in factor.roots if not root.imag), reverse=True)
    rows = []
    for root in real:
        ends = isolating_interval(root, [other for other in real if other is not root])
        rows.append([array_of(ends), *(briefly(f(end)) for end in ends), root])
    if rows:
        header = [Formula("(s, t)"), Formula("{}(s)", g), Formula("{}(t)", g), Says.root()]
        board.step(Says.sign_changes(), table(header, rows))


def _equalities(spectrum: Spectrum) -> Iterator[Formula]:
    """λ₁ = 3; λ₂ = λ₃ = 1."""
    first = 0
    for value, times in spectrum.distinct:
        names = joined(" = ", indexed("λ", range(first, first + times)))
        yield Formula("{} = {:~}", names, value)
        first += times
