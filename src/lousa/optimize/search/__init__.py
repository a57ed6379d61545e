"""Global search in a box, from values alone."""

from lousa.optimize.search.ask_tell import METHODS, Search
from lousa.optimize.search.bayes import Bayesian
from lousa.optimize.search.cmaes import CMAES
from lousa.optimize.search.descent import Restarts
from lousa.optimize.search.evaluation import search
from lousa.optimize.search.portfolio import Portfolio
from lousa.optimize.search.result import SearchResult
from lousa.optimize.search.sampling import GridSearch, RandomSearch
from lousa.optimize.search.survey import Proposals, Strategy, Survey
from lousa.optimize.search.swarm import ParticleSwarm

__all__ = [
    "CMAES",
    "METHODS",
    "Bayesian",
    "GridSearch",
    "ParticleSwarm",
    "Portfolio",
    "Proposals",
    "RandomSearch",
    "Restarts",
    "Search",
    "SearchResult",
    "Strategy",
    "Survey",
    "search",
]
