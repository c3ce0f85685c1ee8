"""From the rows of a grid to a labelled table."""

from collections.abc import Sequence

import numpy as np

from stepclust.data.matrix import numbered
from stepclust.data.reading import columns, presences
from stepclust.data.reading.grid import MISSING, NUMBER, WORD, CellGrid
from stepclust.data.reading.names import distinct, is_total_name, shown
from stepclust.data.reading.options import ReadOptions
from stepclust.data.reading.refusals import Inspection
from stepclust.data.table import Table
from stepclust.errors import InputError
from stepclust.text import listing, plural

_NO_CATEGORY = ("", "NA")


def to_table(body: CellGrid, header: Sequence[str] | None, options: ReadOptions, *, bare: bool = False) -> Table:
    """`bare` is for arrays, where a column of numbers is a variable unless the options say otherwise."""
    _require_rows(body.name, len(body))
    given = header or [""] * body.width
    names, name_notes = distinct([name or f"V{p}" for name, p in zip(given, body.places, strict=True)], "name")
    if options.distance == "jaccard":
        # Under any other distance, "no" is a category like "yes".
        body = presences.as_numbers(body, np.flatnonzero(~body.numeric_columns).tolist())
    label, used, column_notes = _roles(body, header, names, options, bare)
    labels, label_notes = numbered(len(body)), list[str]()
    if label is not None:
        labels, label_notes = distinct([a or b for a, b in zip(body.column(label), labels, strict=True)], "label")

    is_numeric = body.numeric_columns
    numeric = [column for column in used if is_numeric[column]]
    text = {column: shown(body.column(column)) for column in used if not is_numeric[column]}
    cells = Inspection(body, names, labels if label is not None else None)
    if not options.columns:
        cells.refuse_overflow(given[-1])
    # Text that was asked for, beside numbers or under a distance for categories, is meant as categories.
    if not (options.columns if numeric else options.distance in ("chi2", "jaccard") and options.columns):
        cells.refuse_almost_numbers(text, alone=not numeric)
    if label == 0 and options.labels is None:
        cells.refuse_sideways(len(numeric))
    if label == 0 and options.labels is None and header is None and not bare:
        cells.refuse_numbers_in_labels()
    if options.distance is None and not options.columns:
        cells.refuse_pairs()
        if not numeric:
            cells.refuse_unshared(text)
    cells.refuse_words(numeric, headless=header is None and not bare)

    absent = body.kinds[:, numeric] != NUMBER
    if not numeric:
        absent = np.array([[cell in _NO_CATEGORY for cell in column] for column in text.values()]).T
    keep = ~absent.any(axis=1)
    row_notes = []
    if not keep.all():
        if not options.drop_missing:
            cells.refuse_missing(absent, numeric or list(text), headless=header is None and not bare)
        dropped = [str(body.lines[row]) if label is None else labels[row] for row in np.flatnonzero(~keep)]
        # Elements that are only numbered count from the first row of data, and a file's rows from its top.
        which = listing(dropped) + f", as {body.name} numbers its rows" * (label is None)
        row_notes.append(f"{plural(len(dropped), 'row')} with missing values left out ({which})")
        _require_rows(f"{body.name}, without its rows with missing values,", int(keep.sum()))
    values = body.numbers.take(numeric, axis=1)
    values[~keep] = 0
    cells.refuse_magnitudes(values, numeric)

    def kept(column: Sequence[str]) -> tuple[str, ...]:
        return tuple(column) if keep.all() else tuple(np.array(column, dtype=object)[keep])

    discrete = {names[c]: kept([cell or "NA" for cell in column]) for c, column in text.items()}
    size = plural(len(numeric), "variable") if numeric else plural(len(text), "discrete variable")
    notes = [f"{plural(int(keep.sum()), 'row')} × {size}"]
    if header is None and not bare:
        notes.append("no header")
    if label is None:
        notes.append("rows numbered")
    else:
        notes.append(f"labels from column {body.places[label]}" if body.places[label] else "labels from the index")
    if numeric and len(text) == 1:
        notes.append(f"text column {listing(list(discrete))} kept as a discrete variable")
    elif numeric and text:
        notes.append(f"text columns {listing(list(discrete))} kept as discrete variables")
    return Table(
        kept(labels),
        tuple(names[column] for column in numeric),
        values if keep.all() else values[keep],
        discrete,
        body.name,
        "euclidean" if numeric else "chi2",
        "; ".join([*notes, *column_notes, *row_notes, *label_notes, *name_notes, *body.notes]),
    )


def _require_rows(name: str, count: int) -> None:
    if count < 2:
        raise InputError(f"{name} has {'one row' if count else 'no rows'} of data, and clustering needs at least two.")


def _roles(
    body: CellGrid, header: Sequence[str] | None, names: Sequence[str], options: ReadOptions, bare: bool
) -> tuple[int | None, list[int], list[str]]:
    """The column of labels, the columns of variables, and what to say about the others."""
    wanted = columns.chosen(body, names, options.columns or ())
    has_values = body.kinds.max(axis=0) > MISSING
    if options.labels is None:
        label = columns.label_column(body, header, sorted({*range(body.width)} - {*wanted}))
        if bare and label is not None and WORD not in body.kinds[:, label]:
            label = None
    elif str(options.labels).lower() == "none":
        label = None
    elif (label := columns.find(body, names, str(options.labels))) is None:
        raise columns.unknown(body, names, str(options.labels), "labels")

    others = [column for column in wanted or range(body.width) if column != label]
    is_numeric = body.numeric_columns
    guess = not (wanted or bare)
    # With "--labels none" the first column is data, whatever it looks like.
    suspects = [c for c in others if guess and is_numeric[c] and (c > 0 or label is not None)]
    ids = [column for column in suspects if columns.is_id(body, header, column)]
    empty = [column for column in others if not has_values[column]]
    left_out = {*ids, *empty, *np.flatnonzero(body.places == 0).tolist()}
    used = [column for column in others if column not in left_out]
    measured = [column for column in used if is_numeric[column]]
    totals = columns.total_column(body, names, measured) if guess else []
    used = [column for column in used if column not in totals]
    if not used:
        raise InputError(f"{body.name} has no variables besides its labels; try --labels none or --columns.")
    notes = [
        f"{kind} column{'s' * (len(group) > 1)} {listing([names[column] for column in group])} left out"
        for kind, group in (("id", ids), ("empty", empty), ("totals", totals))
        if group
    ]
    if guess and len(measured) > 2 and not totals and is_total_name(last := names[measured[-1]]):
        notes.append(f"column {last} is not the sum of the others, so it is kept")
    if guess and options.labels is None and len(body) > 2 and len(used) > 1:
        notes += [
            f"{names[column]} {likeness} like an id, but is a variable (--labels or --columns leaves it out)"
            for column in used
            if (likeness := columns.likeness_to_id(body, names[column], column, first=column in measured[:1]))
        ][:1]
    return label, used, notes
