"""Every kind of method on every built-in shape, judged against the shape's known classes."""

from collections.abc import Iterator
from functools import cache

from stepclust.algorithms import ALGORITHMS, parse_method
from stepclust.data.catalogue import shapes
from stepclust.data.problem import Problem
from stepclust.data.reading.sources import load
from stepclust.panes.gallery import Trial
from stepclust.results.comparison import adjusted_rand
from stepclust.results.partition import numbered_from_one
from stepclust.stepping.algorithm import Setup, TreeAlgorithm

METHODS = [name for algorithm in ALGORITHMS for name in algorithm.TYPICAL or algorithm.NAMES]
_CLUSTERS_IN_NOISE = 3


def class_count(problem: Problem) -> int | None:
    classes = getattr(problem.source, "classes", None)
    return len(set(classes)) if classes else None


@cache
def _shape(name: str) -> Problem:
    return Problem(load(name))


def trial_setup(method: str, shape: str) -> tuple[Setup, int]:
    """With the number of clusters. A method that needs that number is told the right one."""
    problem, chosen = _shape(shape), parse_method(method)
    count = class_count(problem) or _CLUSTERS_IN_NOISE
    return Setup(problem, chosen, chosen.completed(problem, chosen.asking_for(count))), count


def trials() -> Iterator[Trial]:
    for name in METHODS:
        for shape in shapes():
            (problem, method, options), count = trial_setup(name, shape)
            if isinstance(method, TreeAlgorithm):
                clusters = method.hierarchy(problem).cut(count)
            else:
                clusters = method.partition(problem, options).clusters
            classes = problem.table("The gallery").classes
            agreement = adjusted_rand(clusters, numbered_from_one(classes)) if classes else None
            yield Trial(name, shape, problem.points, clusters, agreement)
