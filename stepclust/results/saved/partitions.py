"""Reading a saved partition."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from stepclust.arrays import Ints
from stepclust.data.matrix import numbered
from stepclust.data.reading.cells import read_cells
from stepclust.data.reading.grid import CellGrid
from stepclust.data.reading.names import shown
from stepclust.data.reading.options import ReadOptions
from stepclust.errors import InputError
from stepclust.results.matching import holds_labels, require_count, rows_by_index, rows_of
from stepclust.results.partition import NOISE, Partition
from stepclust.results.saved.records import MALFORMED, read_record
from stepclust.scans import Mask
from stepclust.text import clip, did_you_mean, listing

# Under any other heading, the numbers 1 to n in some order may be a variable, such as a rank.
_INDEX_HEADINGS = ("", "index", "row", "id", "label", "unnamed: 0")


def read_partition(path: str | os.PathLike[str], labels: tuple[str, ...], column: str | None = None) -> Partition:
    """`column` is a name in the header, or a number from 1."""
    if (record := read_record(Path(path))) is not None:
        return _from_record(record, labels, Path(path).name)
    # Stating the labels keeps one such as #a from being read as a comment.
    grid = read_cells(path, ReadOptions(labels="1" if any(label.startswith("#") for label in labels) else None))
    top = int(_has_header(grid, labels))
    require_count(grid.name, len(grid.numbers) - top, labels)
    headings = [cell.strip() for cell in grid.row(0)] if top else []
    labelled = _label_column(grid, top, labels)
    others = [place for place in range(grid.numbers.shape[1]) if place != labelled]
    chosen = _cluster_column(grid, headings, others, column)
    rows = np.arange(len(labels)) if labelled is None else rows_of(labels, grid.column(labelled)[top:], grid.name)
    in_order = np.add(rows, top)
    noise = _noise(grid, in_order, chosen, others)
    clusters = np.full(len(labels), NOISE)
    clusters[~noise], names = _clusters(grid, in_order[~noise], chosen)
    return Partition(labels, clusters, grid.name, names)


def _from_record(record: dict[str, Any], labels: tuple[str, ...], name: str) -> Partition:
    try:
        clusters = np.array(record["clusters"]).astype(np.int64, casting="safe").reshape(len(record["clusters"]))
        saved = tuple(map(str, record.get("labels", labels)))
    except MALFORMED:
        raise InputError(f"{name} is not a partition in JSON, with the keys labels and clusters.") from None
    require_count(name, len(clusters), labels)
    clusters = clusters[rows_of(labels, saved, name)]
    inside = clusters > NOISE
    clusters[inside] = np.unique(clusters[inside], return_inverse=True)[1] + 1
    return Partition(labels, np.maximum(clusters, NOISE), name)


def _noise(grid: CellGrid, rows: Ints, chosen: int, others: list[int]) -> Mask:
    """Clusters may be numbered from 0, so a 0 is noise only where a column beside it says so of just those rows."""
    zeros: Mask = grid.numbers[rows, chosen] == 0
    for place in others if zeros.any() else ():
        cells = grid.column(place)
        if [cells[row].strip().lower() == "noise" for row in rows.tolist()] == zeros.tolist():
            return zeros
    return np.zeros(len(rows), dtype=np.bool_)


def _has_header(grid: CellGrid, labels: tuple[str, ...]) -> bool:
    text, count = np.isnan(grid.numbers), len(labels)
    if len(text) > 1 and (text[0] & ~text[1:].any(axis=0)).any():
        return True
    # Columns may be named by numbers, as R's cutree names them: the corner then shows the row to be no element's.
    if grid.width > 1 and len(text) > 1 and text[0, 0]:
        corner, *cells = grid.column(0)
        if not corner or (len(cells) == count and holds_labels(cells, labels) and corner not in labels):
            return True
    # Above a column of text, a heading is known only by being one row too many, and no cluster's name.
    return len(text) == count + 1 and bool(text[0].all()) and grid.row(0)[-1] not in grid.column(-1)[1:]


def _label_column(grid: CellGrid, top: int, labels: tuple[str, ...]) -> int | None:
    if grid.numbers.shape[1] == 1:
        return None
    text = np.flatnonzero(np.isnan(grid.numbers[top:]).any(axis=0)).tolist()
    for place in [0, *text]:
        if holds_labels(grid.column(place)[top:], labels):
            return int(place)
    cells = tuple(grid.column(0)[top:])
    if rows_by_index(cells) and (not top or grid.row(0)[0].strip().lower() in _INDEX_HEADINGS):
        return 0
    # Distinct names that are not the data's are still labels, and must be refused rather than ignored.
    unnamed = top and not grid.row(0)[0].strip()
    distinct = len(set(cells)) == len(cells) and (0 in text or unnamed or cells == numbered(len(cells)))
    known = len(set(labels).intersection(cells)) if 0 in text else 0
    return 0 if distinct or (2 * known > len(labels) and len(labels) > 2) else None


def _cluster_column(grid: CellGrid, names: list[str], others: list[int], column: str | None) -> int:
    name = grid.name
    if column is None:
        called = [place for place in others if names and names[place].lower() == "cluster"]
        if len(others) > 1 and not called:
            raise InputError(f"{name} has {len(others):,} columns that could hold clusters; choose one with --column.")
        return (called or others)[0]
    places = {str(grid.places[place]): place for place in others} | {names[place]: place for place in others if names}
    if column not in places:
        choices = [names[place] if names else str(grid.places[place]) for place in others]
        raise InputError(
            f"{name} has no column of clusters '{clip(column, 40)}'{did_you_mean(column, names)}; "
            f"it has {listing(choices)}."
        )
    return places[column]


def _clusters(grid: CellGrid, rows: Ints, column: int) -> tuple[Ints, tuple[str, ...]]:
    """Numbers are ranked, so 1 to K stay as they are. Names are numbered in order of first appearance, and kept."""
    values, cells = grid.numbers[rows, column], grid.column(column)
    names = [cells[row].strip() for row in rows.tolist()]
    # Among numbers, a stray word such as NA is a mistake and not one more cluster.
    numeric = 2 * np.isnan(values).sum() < len(values)
    for row, name, value in zip(rows.tolist(), names, values.tolist(), strict=True):
        if not name or (numeric if np.isnan(value) else not value.is_integer()):
            raise InputError(
                f"Line {grid.lines[row]}, column {grid.places[column]} of {grid.name} is {clip(name, 40) or 'empty'}, "
                "but the clusters must be whole numbers, or else names."
            )
    if not np.isnan(values).any():
        return np.unique(values, return_inverse=True)[1] + 1, ()
    numbers: dict[str, int] = {}
    clusters = np.array([numbers.setdefault(name, len(numbers) + 1) for name in names])
    return clusters, tuple(shown(list(numbers)))
