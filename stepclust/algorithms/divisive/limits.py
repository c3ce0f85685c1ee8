"""How many elements each divisive method takes."""

from stepclust.limits import require_elements

# The most, and what to do with more.
LIMITS = {
    "divisive": (1_000, "use diana, or the agglomerative method moment"),
    "diana": (10_000, "use an agglomerative method or a sample of the rows"),
}


def require_divisible(count: int, method: str) -> None:
    most, instead = LIMITS[method]
    require_elements(count, most, method, instead)
