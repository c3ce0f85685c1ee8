"""Hierarchies and partitions from files. Users keep these, so every form in docs/macdendro.md must go on opening."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from stepclust.arrays import Floats, Ints
from stepclust.data.matrix import numbered
from stepclust.data.reading.cells import read_cells
from stepclust.data.reading.grid import CellGrid
from stepclust.data.reading.names import shown
from stepclust.data.reading.options import ReadOptions
from stepclust.errors import InputError
from stepclust.results.hierarchy import Hierarchy
from stepclust.results.partition import NOISE
from stepclust.scans import Mask
from stepclust.text import clip, did_you_mean, listing, plural


def read_hierarchy(path: str | os.PathLike[str], labels: tuple[str, ...]) -> Hierarchy:
    """A node table, a level table, SciPy's Z, or the JSON of `stepclust tree`."""
    if _is_json(Path(path)):
        return _from_json(Path(path), labels)
    grid = read_cells(path)
    top = int(np.isnan(grid.numbers[:1]).all())
    rows = grid.numbers[top:]
    if not np.isfinite(rows).all():
        row, column = np.argwhere(~np.isfinite(rows))[0]
        raise InputError(
            f"{grid.name} is not a tree: line {grid.lines[top + row]}, column {grid.places[column]} is not a number."
        )
    columns = rows.shape[1]
    if len(rows) == columns + 1 and (rows[0] == 1).all():
        _require_count(grid.name, columns, labels)
        return Hierarchy.from_linkage(_merges_of_levels(rows, grid.name), labels, grid.name)
    if columns not in (3, 4, 5):
        raise InputError(
            f"{grid.name} has {plural(columns, 'column')}, but a node table has 5, SciPy's linkage has 4, "
            "and a level table has one for each element."
        )
    _require_count(grid.name, len(rows) + 1, labels)
    if columns == 5:
        rows = rows[np.argsort(rows[:, 0])]
        if (rows[:, 0] != np.arange(len(labels) + 1, 2 * len(labels))).any():
            raise InputError(f"The nodes of {grid.name} must be numbered {len(labels) + 1} to {2 * len(labels) - 1}.")
        rows = rows[:, [1, 2, 4, 3]] - [1, 1, 0, 0]
    return _from_linkage(rows, labels, grid.name)


def _require_count(name: str, count: int, labels: Sequence[str]) -> None:
    if count != len(labels):
        raise InputError(f"{name} describes {plural(count, 'element')}, but the data has {len(labels):,}.")


def _from_linkage(rows: Floats, labels: tuple[str, ...], name: str) -> Hierarchy:
    tree = Hierarchy.from_linkage(rows, labels, name)
    sizes = tree.sizes[len(tree) :]
    if rows.shape[1] > 3 and (rows[:, 3] != sizes).any():
        merge = (rows[:, 3] != sizes).argmax()
        raise InputError(
            f"Node {len(tree) + merge + 1} of {name} holds {sizes[merge]} elements, but its weight is "
            f"given as {rows[merge, 3]:g}."
        )
    return tree


def _merges_of_levels(rows: Floats, name: str) -> list[tuple[int, int, float]]:
    """Going up from level K, cluster K rejoins the cluster that it came from."""
    count, merges = rows.shape[1], []
    if (np.sort(rows[count - 1]) != np.arange(1, count + 1)).any():
        raise InputError(f"Row {count} of the level table {name} must give each element a cluster of its own.")
    nodes = dict(enumerate(np.argsort(rows[count - 1]).tolist(), 1))
    for level in range(count, 1, -1):
        above, leaving = rows[level - 2], rows[level - 1] == level
        parent, node = above[leaving.argmax()], nodes.pop(level)
        if parent not in nodes or (np.where(leaving, parent, rows[level - 1]) != above).any():
            raise InputError(f"Row {level} of the level table {name} must split cluster {level} off the row above.")
        merges.append((nodes[parent], node, rows[count, count - level]))
        nodes[parent] = 2 * count - level
    return merges


def _is_json(path: Path) -> bool:
    """Only a plain file is peeked at, since a pipe can be read just once."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
    except OSError:
        return False


def _from_json(path: Path, labels: tuple[str, ...]) -> Hierarchy:
    try:
        record = json.loads(path.read_bytes())
        rows = np.array(record["linkage"], dtype=np.float64).reshape(len(record["linkage"]), 4)
        saved = [str(label) for label in record.get("labels", labels)]
    except (OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise InputError(f"{path.name} is not a tree in JSON, with the keys labels and linkage.") from None
    for count in len(rows) + 1, len(saved):
        _require_count(path.name, count, labels)
    merges = _from_linkage(rows, labels, path.name).linkage
    nodes = np.concatenate([np.argsort(_rows_of(labels, saved, path.name)), np.arange(len(labels), 2 * len(labels))])
    merges[:, :2] = nodes[merges[:, :2].astype(np.int64)]
    return Hierarchy.from_linkage(merges, labels, path.name)


def _places(cells: Sequence[str]) -> dict[str, int]:
    """Each label's row. Our CSV puts an apostrophe before a label that a spreadsheet would run."""
    spelled = [cell.strip() for cell in shown(cells)]
    guarded = {cell[1:]: row for row, cell in enumerate(spelled) if cell.startswith("'")}
    return guarded | {cell: row for row, cell in enumerate(spelled)}


def _rows_of(labels: tuple[str, ...], cells: Sequence[str], name: str) -> list[int]:
    """Each element's row in the file: by label, or in order if either side has only row numbers."""
    places, count = _places(cells), len(labels)
    missing = [label for label in labels if label.strip() not in places]
    if not missing:
        return [places[label.strip()] for label in labels]
    if labels == numbered(count) or tuple(cells) in (numbered(count), ("0", *numbered(count - 1))):
        return list(range(count))
    raise InputError(f"{name} does not have the data's labels: it lacks {listing(missing, 4)}.")


def read_partition(path: str | os.PathLike[str], labels: tuple[str, ...], column: str | None = None) -> Ints:
    """Each element's cluster, from 1, or NOISE. `column` is a name in the header, or a number from 1."""
    if _is_json(Path(path)):
        return _clusters_from_json(Path(path), labels)
    # Stating the labels keeps one such as #a from being read as a comment.
    grid = read_cells(path, ReadOptions(labels="1" if any(label.startswith("#") for label in labels) else None))
    top = int(_has_header(grid, labels))
    _require_count(grid.name, len(grid.numbers) - top, labels)
    names = [cell.strip() for cell in grid.row(0)] if top else []
    labelled = _label_column(grid, top, labels)
    others = [place for place in range(grid.numbers.shape[1]) if place != labelled]
    chosen = _cluster_column(grid, names, others, column)
    rows = np.arange(len(labels)) if labelled is None else _rows_of(labels, grid.column(labelled)[top:], grid.name)
    in_order = np.add(rows, top)
    noise = _noise(grid, in_order, chosen, others)
    clusters = np.full(len(labels), NOISE)
    clusters[~noise] = _cluster_numbers(grid, in_order[~noise], chosen)
    return clusters


def _clusters_from_json(path: Path, labels: tuple[str, ...]) -> Ints:
    try:
        record = json.loads(path.read_bytes())
        clusters = np.array(record["clusters"]).astype(np.int64, casting="safe").reshape(len(record["clusters"]))
        saved = [str(label) for label in record.get("labels", labels)]
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{path.name} is not a partition in JSON, with the keys labels and clusters.") from None
    for count in len(clusters), len(saved):
        _require_count(path.name, count, labels)
    clusters = clusters[_rows_of(labels, saved, path.name)]
    inside = clusters > NOISE
    clusters[inside] = np.unique(clusters[inside], return_inverse=True)[1] + 1
    return np.maximum(clusters, NOISE)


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
        if not corner or (
            len(cells) == count
            and _places(cells).keys() >= {label.strip() for label in labels}
            and corner not in labels
        ):
            return True
    # Above a column of text, a heading is known only by being one row too many, and no cluster's name.
    return len(text) == count + 1 and bool(text[0].all()) and grid.row(0)[-1] not in grid.column(-1)[1:]


def _label_column(grid: CellGrid, top: int, labels: tuple[str, ...]) -> int | None:
    if grid.numbers.shape[1] == 1:
        return None
    text = np.flatnonzero(np.isnan(grid.numbers[top:]).any(axis=0)).tolist()
    for place in [0, *text]:
        if _places(grid.column(place)[top:]).keys() >= {label.strip() for label in labels}:
            return int(place)
    # Distinct names that are not the data's are still labels, and must be refused rather than ignored.
    cells = tuple(grid.column(0)[top:])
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


def _cluster_numbers(grid: CellGrid, rows: Ints, column: int) -> Ints:
    """Numbers are ranked, so 1 to K stay as they are. Names are numbered in order of first appearance."""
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
        return np.unique(values, return_inverse=True)[1] + 1
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers) + 1) for name in names])
