"""From a table to a fit that can be trusted. This needs the `tables` extra."""

from lousa.analysis.fitting import Analysis, fit
from lousa.analysis.predictions import Predictions, predict

__all__ = ["Analysis", "Predictions", "fit", "predict"]
