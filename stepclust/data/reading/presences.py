"""Reading words and signs for presence and absence as 1 and 0."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stepclust.data.answers import ANSWERS
from stepclust.data.reading.grid import BLANK, NUMBER, WORD, CellGrid


def as_numbers(body: CellGrid, columns: Sequence[int]) -> CellGrid:
    """With answers as 1 and 0. A stray word among them stays a word, to be refused as a slip."""
    cells = {column: np.array([cell.lower() for cell in body.column(column)]) for column in columns}
    everything = np.concatenate([[""], *cells.values()])
    # The table's commonest pair goes first, so that it decides a column of dashes or blanks.
    pairs = sorted(ANSWERS.items(), key=lambda pair: -np.count_nonzero(everything == pair[0]))
    pairs = [(yes, noes) for yes, noes in pairs if yes in everything]
    numbers, kinds = body.numbers.copy(), body.kinds.copy()
    read: dict[str, None] = {}
    for column, words in cells.items():
        filled = np.count_nonzero(kinds[:, column] >= WORD)
        for yes, noes in pairs:
            present, absent = words == yes, np.isin(words, noes)
            known = np.count_nonzero(present | absent)
            # Single letters are also ordinary categories, such as the bases A and T.
            if known and known >= (filled if yes.isalpha() and len(yes) == 1 else filled / 2):
                no = next((word for word in noes if word in everything), "blank")
                if no == "blank":
                    absent = kinds[:, column] == BLANK
                numbers[present, column], numbers[absent, column] = 1, 0
                kinds[present | absent, column] = NUMBER
                read[f"{yes}/{no}"] = None
                break
    return replace(body, numbers=numbers, kinds=kinds).noting(f"{', '.join(read)} read as 1/0") if read else body
