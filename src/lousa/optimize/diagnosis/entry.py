"""`diagnose`: gather a run from a result or from the user's own iterates, and judge it."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Matrix
from lousa.errors import InputError, ShapeError
from lousa.objectives import Formula, Smooth
from lousa.optimize.diagnosis.causes import ENDINGS, UNBOUNDED, UNDEFINED, Case, wrong_gradient
from lousa.optimize.diagnosis.evidence import Evidence
from lousa.optimize.diagnosis.messages import Says
from lousa.optimize.diagnosis.report import Diagnosis, Verdict
from lousa.optimize.local import Certificate, Kind
from lousa.optimize.local.problem import Callback, Problem
from lousa.optimize.result import Result, Status
from lousa.optimize.user_functions import has_random_gradient, of_a_vector
from lousa.text import LANGUAGES, Language
from lousa.validation import as_real, one_of

_FAILURES = (Status.DIVERGED, Status.OUT_OF_STEPS, Status.STALLED, Status.SADDLE)


@np.errstate(all="ignore")
def diagnose(
    f: Result | Callback | Smooth,
    iterates: ArrayLike | None = None,
    grad: Callback | None = None,
    *,
    lang: Language = "en",
) -> Diagnosis:
    """Say in plain words what happened in a run, and what to change. Print the answer.

    Give it the result of `minimize`, `maximize` or `run`; or a function `f` with the `iterates`
    of your own loop, one for each step from the start on, and the `grad` that the loop used.
    The step and the momentum are worked out from the iterates.
    """
    one_of(lang, "lang", LANGUAGES)
    if isinstance(f, Result):
        if iterates is not None or grad is not None:
            raise InputError("a result holds its own iterates and gradient: give it alone")
        return replace(_of_result(f), lang=lang)
    if iterates is None:
        raise InputError("give a result, or a function and the iterates of a run on it")
    if callable(iterates):
        raise InputError("the order of the arguments is diagnose(f, iterates, grad)")
    return replace(_of_loop(f, as_real(iterates, "iterates"), grad), lang=lang)


def _of_loop(f: Callback | Smooth, iterates: Array, grad: Callback | None) -> Diagnosis:
    if iterates.ndim == 0 or not iterates.size or len(iterates) < 2:
        raise ShapeError("iterates must hold the start and at least one step")
    rows, shape = iterates.reshape(len(iterates), -1), iterates.shape[1:]
    if (dimension := getattr(f, "dimension", None)) not in (None, rows.shape[1]):
        raise ShapeError(f"each iterate has {rows.shape[1]} entries, but {dimension} are needed")
    f = of_a_vector(f, shape)
    problem = Problem(f, rows[0], of_a_vector(grad, shape))
    try:
        problem.value(rows[0])
    except InputError:
        raise
    except (TypeError, ValueError, IndexError) as error:
        raise InputError(
            f"f(iterates[0]) fails on shape {shape}: {error}. f must take one argument, and "
            "iterates must hold that argument at each step, not the losses"
        ) from error
    return _of_run(problem, rows)


def _of_result(result: Result) -> Diagnosis:
    certificate = result.certificate
    if type(result) is not Result or not isinstance(certificate, Certificate | None):
        raise InputError("diagnose takes the result of minimize, maximize or run")
    kind = certificate.kind if certificate else None
    problem = _problem_of(result)
    constrained = certificate is not None and certificate.multipliers is not None
    # The iterates explain a run that failed, or that `run` stopped by a test of its caller's.
    open_case = result.status in _FAILURES or (result.converged and certificate is None)
    if problem is None or constrained or not open_case:
        diagnosis = _of_status(result, kind)
    else:
        rows = result.iterates
        diagnosis = _of_run(problem, rows, kind, blew_up=result.status is Status.DIVERGED)
    if problem is not None and problem.sign < 0:
        return replace(diagnosis, findings=(Says.negated(), *diagnosis.findings))
    return diagnosis


def _problem_of(result: Result) -> Problem | None:
    """The function that the run minimised, if it kept a trace."""
    if result.trace is None or not len(result.trace):
        return None
    start = result.trace.points[0]
    f: Any = start.f
    return f if isinstance(f, Problem) else Problem(f.uncounted, start.w)


def _of_run(
    problem: Problem, rows: Matrix, kind: Kind | None = None, *, blew_up: bool = False
) -> Diagnosis:
    if problem.has_gradient and has_random_gradient(problem, rows[0]):
        # A mini-batch's gradient is not meant to be f's, and says nothing of the last point.
        problem, kind = Problem(problem.value, rows[0]), None
    run = Evidence(problem, rows)
    if not run.points:
        return UNDEFINED
    if not getattr(problem, "is_smooth", True):
        return Diagnosis(Verdict.UNFINISHED, (Says.not_smooth(),))
    typed = isinstance(problem.objective, Formula)
    if problem.has_gradient and not typed and (diagnosis := wrong_gradient(run)):
        return diagnosis
    return Case(run, may_be_a_model=not typed).diagnosis(kind, blew_up=blew_up)


def _of_status(result: Result, kind: Kind | None) -> Diagnosis:
    """What the status and the certificate say by themselves."""
    match result.status:
        case Status.UNDEFINED_START:
            return UNDEFINED
        case Status.UNBOUNDED:
            return UNBOUNDED
        case Status.INFEASIBLE:
            finding = Says.infeasible(violation=result.certificate.violation)
            return Diagnosis(Verdict.INFEASIBLE, (finding,), (Says.check_constraints(),))
        case Status.INTERRUPTED:
            return Diagnosis(Verdict.UNFINISHED, (Says.interrupted(steps=result.steps),))
        case Status.CONVERGED if kind not in (Kind.MINIMUM, Kind.VALLEY):
            return Diagnosis(Verdict.CONVERGED, (Says.met_its_test(),))
    if kind in ENDINGS:
        return ENDINGS[kind]
    advice = Says.keep_a_trace() if result.trace is None else Says.more_steps()
    return Diagnosis(Verdict.UNFINISHED, (Says.unfinished(steps=result.steps),), (advice,))
