"""The lasso, by an active-set method that ends at rounding error."""

from lousa.models.lasso.certificate import DualityGap
from lousa.models.lasso.estimator import Lasso, lasso_path

__all__ = ["DualityGap", "Lasso", "lasso_path"]
