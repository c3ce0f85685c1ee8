"""pam beside R's, and dbscan beside scikit-learn's. Each row checks that the answers agree."""

import shutil
import subprocess
from functools import partial

from measuring import best, heading, points, race, row, times
from peers import save
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import DBSCAN

import stepclust

R_SCRIPT = """
library(cluster)
d <- dist(read.csv(commandArgs(TRUE)[1]))
for (variant in c("original", "faster")) {
    seconds <- min(replicate(3, system.time(found <<- pam(d, 10, variant = variant))[["elapsed"]]))
    cat(seconds, found$clustering, "\n")
}
"""


def medoids(folder):
    columns = "n", "stepclust", "R's `pam`", "Speed-up", 'R with `variant = "faster"`'
    heading("`pam` with ten clusters, from distances, seconds", "Data", *columns)
    if not shutil.which("Rscript"):
        print("\nR is not installed, so this is left out.")
        return
    for shape, count in ("blobs", 200), ("blobs", 2000), ("uniform", 2000):
        path = save(folder / "pam.csv", points(count, shape))
        done = subprocess.run(["Rscript", "-", path], input=R_SCRIPT, capture_output=True, text=True, check=True)
        (theirs, *clusters), (faster, *_) = (list(map(float, line.split())) for line in done.stdout.splitlines())
        ours, found = best(partial(stepclust.partition, stepclust.distances(path), "pam", clusters=10))
        assert found.clusters.tolist() == clusters
        row(shape, f"{count:,}", ours, theirs, times(theirs / ours), faster)


def density(folder):
    heading("`dbscan`, seconds", "From", "n", "Radius", "Clusters", "stepclust", "scikit-learn", "Speed-up")
    for count, radius in (500, 3.5), (5000, 2.2), (5000, 4):
        values = points(count)
        for name, data, metric in (
            ("a square matrix", squareform(pdist(values)), "precomputed"),
            ("points", values, "euclidean"),
        ):
            works = [
                partial(stepclust.partition, data, "dbscan", radius=radius, distance=metric),
                partial(DBSCAN(radius, metric=metric).fit, data),
            ]
            (ours, found), (theirs, fitted) = race(works, 5, count**2)
            assert (found.clusters == fitted.labels_ + 1).all()
            row(name, f"{count:,}", radius, found.count, ours, theirs, times(theirs / ours))
