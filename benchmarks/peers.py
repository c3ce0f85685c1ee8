"""stepclust beside SciPy, fastcluster, R and scikit-learn. Each row checks that the answers agree."""

import json
import shutil
import subprocess
import sys
import tracemalloc
from collections import deque
from functools import partial

import fastcluster
import numpy as np
from measuring import STEPCLUST, best, heading, output_of, points, race, row, times, user_time
from scipy.cluster import hierarchy as scipy_hierarchy
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

import stepclust
from stepclust.algorithms.moving_centres.algorithm import iterate
from stepclust.algorithms.moving_centres.start import random_start
from stepclust.results.moments import cluster_means

FASTCLUSTER_SCRIPT = """
import sys, numpy, fastcluster
path = sys.argv[1]
data = numpy.load(path) if path.endswith(".npy") else numpy.loadtxt(path, delimiter=",", skiprows=1)
print(fastcluster.linkage(data, "average").tolist())
"""
R_SCRIPT = """
library(cluster)
d <- dist(read.csv(commandArgs(TRUE)[1]))
flexible <- system.time(a <- agnes(d, method = "flexible", par.method = c(0.6, 0.6, -0.1, 0.2)))[["elapsed"]]
divisive <- system.time(b <- diana(d))[["elapsed"]]
cat(sprintf("%.15g", c(flexible, sort(a$height))), "\n", sprintf("%.15g", c(divisive, sort(b$height))))
"""
OWN_STRATEGY = "alpha1=(ni+2*nk)/(ni+nj+2*nk), alpha2=(nj+2*nk)/(ni+nj+2*nk), beta=-2*nk/(ni+nj+2*nk), squared=true"


def save(path, values):
    if path.suffix == ".npy":
        np.save(path, values)
    else:
        header = ",".join(f"v{column}" for column in range(values.shape[1]))
        np.savetxt(path, values, "%.6f", ",", header=header, comments="")
    return path


def commands(folder):
    heading("`stepclust tree` as a whole command, seconds", "Data", "stepclust", "A fastcluster script", "Speed-up")
    countries = save(folder / "countries.npy", np.asarray(stepclust.load("countries")))
    cases = [("countries, built in", ["countries", "--distance", "euclidean"], countries)]
    for suffix, count in (".npy", 19), (".npy", 600), (".csv", 600), (".csv", 2000):
        path = save(folder / f"{count}{suffix}", points(count))
        cases.append((f"`{suffix}`, n = {count:,}", [path], path))
        if suffix == ".csv":
            told = [path, "--encoding", "utf-8"]
            cases.append(("the same, given `--encoding`", told, path))
    for name, arguments, path in cases:
        rivals = [*STEPCLUST, "tree", *arguments], [sys.executable, "-c", FASTCLUSTER_SCRIPT, path]
        (ours, _), (theirs, printed) = race([partial(output_of, command) for command in rivals], 15)
        record = output_of([*STEPCLUST, "tree", *arguments, "--format", "json"])
        np.testing.assert_allclose(json.loads(record)["linkage"], json.loads(printed))
        row(name, ours, theirs, times(theirs / ours))


def linkage(folder):
    columns = (
        "stepclust",
        "SciPy",
        "fastcluster",
        "Against SciPy",
        "Against fastcluster",
        "fastcluster, less kernel time",
    )
    heading("`linkage` from a condensed matrix, seconds", "Method", "n", *columns)
    for count in 600, 5000, 20_000:
        condensed = pdist(points(count))
        for method in "single", "average", "ward", "centroid":
            rivals = stepclust.linkage, scipy_hierarchy.linkage, fastcluster.linkage
            works = [partial(function, condensed, method) for function in rivals]
            (ours, tree), (scipy, scipy_tree), (fast, fast_tree) = race(works, 3, 1.2 * len(condensed))
            np.testing.assert_allclose(tree, scipy_tree)
            np.testing.assert_allclose(tree, fast_tree)
            warm = user_time(works[-1]) if count > 10_000 else "–"
            row(method, f"{count:,}", ours, scipy, fast, times(scipy / ours), times(fast / ours), warm)


def strategies(folder):
    heading("Strategies of one's own, and diana, seconds", "Run", "stepclust", "Beside", "Its time", "Speed-up")
    condensed = pdist(points(10_000))
    works = [partial(stepclust.linkage, condensed, method) for method in (OWN_STRATEGY, "ward")]
    (own, _), (ward, _) = race(works, 3, 1.2 * len(condensed))
    row("size-dependent formulas, n = 10,000", own, "our `ward`", ward, times(ward / own))
    if not shutil.which("Rscript"):
        print("\nR is not installed, so agnes and diana are left out.")
        return
    path = save(folder / "r.csv", points(2000))
    printed = subprocess.run(["Rscript", "-", path], input=R_SCRIPT, capture_output=True, text=True, check=True).stdout
    distances = stepclust.distances(path)
    runs = [("constants", "alpha=0.6, beta=-0.1, gamma=0.2", "agnes"), ("diana", "diana", "diana")]
    for (name, method, peer), line in zip(runs, printed.splitlines(), strict=True):
        theirs, *heights = map(float, line.split())
        ours, tree = best(partial(stepclust.hierarchy, distances, method))
        np.testing.assert_allclose(np.sort(tree.heights), heights)
        row(f"{name}, n = 2,000", ours, f"R's `{peer}`", theirs, times(theirs / ours))


def memory(folder):
    heading("Peak memory with every step kept, in n² doubles, input included", "n", "average", "ward")
    for count in 2000, 5000, 20_000:
        condensed, peaks = pdist(points(count)), []
        for method in "average", "ward":
            tracemalloc.start()
            steps = list(stepclust.agglomerate(condensed, method))
            peaks.append((tracemalloc.get_traced_memory()[1] + condensed.nbytes) / 8 / count**2)
            tracemalloc.stop()
            assert steps[0].updates
            del steps
        row(f"{count:,}", *peaks)


def centres(folder):
    columns = "Iterations", "stepclust", "scikit-learn", "Ratio"
    heading("Moving centres, n = 100,000, 10 variables, 10 clusters: ms an iteration, one thread", "Data", *columns)
    for shape in "blobs", "uniform":
        values, initial = points(100_000, shape), random_start(100_000, 10)
        start = cluster_means(values, initial.clusters, 10)[0]
        lloyd = KMeans(10, init=start, n_init=1, max_iter=5000, tol=0, algorithm="lloyd")
        with threadpool_limits(1):
            ours, last = best(lambda: deque(iterate(values, initial), 1)[0])  # noqa: B023
            theirs, fitted = best(lambda: lloyd.fit(values))  # noqa: B023
        # The two refill an emptied cluster by different rules, so only a run without one must end alike.
        if not any(iteration.refills for iteration in iterate(values, initial)):
            assert (last.clusters == fitted.labels_ + 1).all()
        ours, theirs = 1000 * ours / last.number, 1000 * theirs / fitted.n_iter_
        row(shape, last.number, ours, theirs, times(ours / theirs))

    columns = "n", "stepclust", "scikit-learn", "Ratio", "Within moment, against its"
    heading("The best of ten k-means++ starts, 10 variables, 10 clusters: seconds, one thread", "Data", *columns)
    for count in 3000, 100_000:
        for shape in "blobs", "uniform":
            values, peer = points(count, shape), KMeans(10, n_init=10, random_state=0)
            works = [partial(stepclust.partition, values, clusters=10), partial(peer.fit, values)]
            with threadpool_limits(1):
                (ours, outcome), (theirs, fitted) = race(works)
            quality = outcome.final.moments.within / fitted.inertia_
            assert quality < 1.01
            row(shape, f"{count:,}", ours, theirs, times(ours / theirs), f"{quality:.4f}")
