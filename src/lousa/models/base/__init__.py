"""What every estimator shares: reading its input, its parameters, and scikit-learn's protocol."""

from lousa.models.base.estimator import (
    CertificateWarning,
    Classifier,
    Estimator,
    LinearRegressor,
    Regressor,
    Transformer,
)
from lousa.models.base.inputs import classification_rows, feature_rows, regression_rows
from lousa.models.base.protocol import NotFittedError

__all__ = [
    "CertificateWarning",
    "Classifier",
    "Estimator",
    "LinearRegressor",
    "NotFittedError",
    "Regressor",
    "Transformer",
    "classification_rows",
    "feature_rows",
    "regression_rows",
]
