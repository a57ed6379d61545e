"""The data set of flats in the forms that several questions need, and when it suits them."""

from fractions import Fraction

import numpy as np

from lousa import linalg
from lousa.arrays import Matrix
from lousa.course.givens import Givens, UnsuitableGivensError
from lousa.course.solution import floats

# Past this, XᵀX has a condition number of 10¹⁴, and the normal equations keep no sure digit.
WORST_CONDITION = 1e7


def with_bias(features: Matrix) -> Matrix:
    """The design matrix: a column of ones, then the features."""
    ones = np.full(len(features), Fraction(1)).astype(features.dtype)
    return np.column_stack([ones, features])


def standardised_design(givens: Givens) -> Matrix:
    """Z = [1, z-scores of area and age]."""
    features = floats(givens.features)
    return with_bias(linalg.zscores(features)(features))


def require_both_classes(givens: Givens) -> None:
    if len(set(givens.classes)) == 1:
        raise UnsuitableGivensError("dataset.classes tem uma só classe, e classificar pede as duas")


def require_varying_features(givens: Givens) -> None:
    for name, column in zip(("área", "idade"), givens.features.T, strict=True):
        if len(set(column)) == 1:
            raise UnsuitableGivensError(f"a {name} é constante, e não pode ser padronizada")


def require_independent_features(givens: Givens) -> None:
    require_varying_features(givens)
    if linalg.elimination.row_reduce(with_bias(givens.features)).rank < 3:
        raise UnsuitableGivensError(
            "a idade é função afim da área, então X não tem posto 3 e os pesos não são únicos"
        )


def require_usable_units(givens: Givens) -> None:
    require_independent_features(givens)
    if linalg.condition(with_bias(floats(givens.features))) > WORST_CONDITION:
        raise UnsuitableGivensError(
            "κ(X) passa de 10⁷, e as equações normais não guardariam dígito algum; "
            "mude a unidade ou a origem dos atributos"
        )
