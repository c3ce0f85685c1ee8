"""Cluster analysis, one step at a time. docs/python.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"
__all__ = [
    "Distances",
    "Hierarchy",
    "InputError",
    "Table",
    "agglomerate",
    "distances",
    "factors",
    "hierarchy",
    "linkage",
    "load",
]

if TYPE_CHECKING:
    from stepclust.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        """Import on first use, so that each command loads only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module 'stepclust' has no attribute {name!r}")
        return getattr(import_module("stepclust.api"), name)

    def __dir__() -> list[str]:
        return __all__
