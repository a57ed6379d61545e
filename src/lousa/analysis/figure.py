"""The diagnostics that suit a model, on one page."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lousa.analysis.fitting import Analysis
from lousa.analysis.messages import Says
from lousa.analysis.scores import known
from lousa.plot import decimal_commas, fit, new_figure, plain
from lousa.text import Language, Message

# Drawing a panel gives its title and the names of its two axes.
type Panel = tuple[Message, Message | str, Message | str]


def diagnostics(analysis: Analysis, lang: Language = "en") -> Figure:
    """Wherever it can, a panel shows rows as predicted by a model that has not seen them."""
    model, classes = analysis.model, analysis.target.classes
    is_tuned = model.tuning is not None and len(model.tuning.values) > 1
    count = (2 + (len(classes) == 2) if classes else 3) + (is_tuned or model.leverage is not None)
    figure, axes = new_figure(2, 2) if count == 4 else new_figure(1, count)
    panels = list((_of_classes if classes else _of_numbers)(analysis, axes))
    if model.tuning is not None and is_tuned:
        name, values, losses, chosen = model.tuning
        fit.tuning(values, losses, chosen, axes[-1])
        loss = (Says.brier if name == "k" else Says.log_loss) if classes else Says.rmse
        panels.append((Says.choice_of(name=name), name, loss()))
    for ax, words in zip(axes, panels, strict=True):
        title, x, y = (plain(word if isinstance(word, str) else word.text(lang)) for word in words)
        ax.set_title(title, size="medium")
        ax.set(xlabel=x, ylabel=y)
    figure.suptitle(plain(analysis.target.name[:90]))
    return decimal_commas(figure) if lang == "pt" else figure


def _of_numbers(analysis: Analysis, axes: list[Axes]) -> Iterator[Panel]:
    model, y = analysis.model, analysis.target.y
    rows = known(model.held_out)
    is_held_out = rows.sum() > 1
    predicted, observed = (model.held_out[rows], y[rows]) if is_held_out else (model.training, y)
    x_name = Says.held_out_prediction() if is_held_out else Says.fitted_value()
    fit.agreement(predicted, observed, axes[0])
    yield Says.agreement(), x_name, Says.observed()
    fit.residuals(predicted, observed, axes[1])
    yield Says.errors(), x_name, Says.error()
    fit.normal_quantiles(observed - predicted, axes[2])
    yield Says.normality(), Says.normal_quantile(), Says.standardised_error()
    if model.leverage is not None:
        if is_held_out:
            lines = analysis.table.lines[analysis.selection.rows][rows]
            fit.influence(model.leverage[rows], (y - model.training)[rows], lines, axes[3])
        yield Says.influence(), Says.leverage(), Says.studentised_residual()


def _of_classes(analysis: Analysis, axes: list[Axes]) -> Iterator[Panel]:
    classes, rows = analysis.target.classes, known(analysis.model.held_out)
    P, y = analysis.model.held_out[rows], analysis.target.y[rows]
    likeliest = P.argmax(axis=1)
    counts = np.bincount(y * len(classes) + likeliest, minlength=len(classes) ** 2)
    fit.confusion(counts.reshape(len(classes), -1), classes, axes[0])
    yield Says.confusion(), Says.held_out_prediction(), Says.observed()
    if len(classes) > 2:
        fit.calibration(P.max(axis=1), likeliest == y, axes[1])
        yield Says.calibration(), Says.confidence(), Says.accuracy()
        return
    fit.calibration(P[:, 1], y == 1, axes[1])
    yield Says.calibration(), f"P({classes[1]})", Says.frequency()
    fit.roc(P[:, 1], y == 1, axes[2])
    yield Says.roc(), Says.false_positives(), Says.true_positives()
