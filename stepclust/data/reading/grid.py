"""A rectangle of cells."""

from dataclasses import dataclass

from stepclust.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Grid:
    """Blank rows and columns are gone; a header, if there is one, is row 0."""

    name: str
    numbers: Floats  # NaN where a cell is not a number
    spellings: list[list[str]]
    lines: Ints  # each row's number in the file, from 1

    def row(self, row: int) -> list[str]:
        return self.spellings[row]

    def column(self, column: int) -> list[str]:
        return [row[column] for row in self.spellings]
