"""Estimators with scikit-learn's names and objectives, each fit carrying its certificate."""

from importlib import import_module
from typing import Any

_HOMES = {
    "KNeighborsClassifier": "neighbors",
    "KNeighborsRegressor": "neighbors",
    "Lasso": "lasso",
    "LinearRegression": "linear",
    "LogisticRegression": "logistic",
    "NearestNeighbors": "neighbors",
    "PCA": "pca",
    "Ridge": "linear",
    "RidgeCV": "linear",
    "StandardScaler": "scaler",
    "lasso_path": "lasso",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"lousa.models.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'lousa.models' has no attribute {name!r}")
