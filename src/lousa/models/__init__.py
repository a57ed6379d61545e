"""Estimators with scikit-learn's names and objectives, each fit carrying its certificate."""

from typing import TYPE_CHECKING

from lousa.lazy import on_first_use

if TYPE_CHECKING:
    from lousa.models.base import CertificateWarning
    from lousa.models.lasso import Lasso, lasso_path
    from lousa.models.linear import LinearRegression, Ridge, RidgeCV, ridge_path
    from lousa.models.logistic import LogisticRegression, SeparationWarning
    from lousa.models.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
    from lousa.models.pca import PCA
    from lousa.models.scaler import StandardScaler

__all__ = [
    "PCA",
    "CertificateWarning",
    "KNeighborsClassifier",
    "KNeighborsRegressor",
    "Lasso",
    "LinearRegression",
    "LogisticRegression",
    "NearestNeighbors",
    "Ridge",
    "RidgeCV",
    "SeparationWarning",
    "StandardScaler",
    "lasso_path",
    "ridge_path",
]

__getattr__ = on_first_use(
    __name__,
    {
        "CertificateWarning": "base",
        "KNeighborsClassifier": "neighbors",
        "KNeighborsRegressor": "neighbors",
        "Lasso": "lasso",
        "LinearRegression": "linear",
        "LogisticRegression": "logistic",
        "NearestNeighbors": "neighbors",
        "PCA": "pca",
        "Ridge": "linear",
        "RidgeCV": "linear",
        "SeparationWarning": "logistic",
        "StandardScaler": "scaler",
        "lasso_path": "lasso",
        "ridge_path": "linear",
    },
)


def __dir__() -> list[str]:
    return __all__
