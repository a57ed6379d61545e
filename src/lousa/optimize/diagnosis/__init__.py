"""Why a run diverged, zigzagged or crawled, and what to change."""

from lousa.optimize.diagnosis.entry import diagnose
from lousa.optimize.diagnosis.report import Diagnosis, Verdict

__all__ = ["Diagnosis", "Verdict", "diagnose"]
