"""Figures. Each function draws on an optional `ax`, and returns it."""

from lousa.plot.descent import contours, loss_curves, paths, window_around
from lousa.plot.geometry import decision_regions, labelled_points, metric_balls, spectra
from lousa.plot.style import decimal_commas, legend, new_figure, plain, save, series_style

__all__ = [
    "contours",
    "decimal_commas",
    "decision_regions",
    "labelled_points",
    "legend",
    "loss_curves",
    "metric_balls",
    "new_figure",
    "paths",
    "plain",
    "save",
    "series_style",
    "spectra",
    "window_around",
]
