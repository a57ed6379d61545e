"""Principal components."""

from lousa.models.pca.axes import Residuals
from lousa.models.pca.estimator import PCA

__all__ = ["PCA", "Residuals"]
