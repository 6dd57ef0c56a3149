"""Fast look-ups. In WebAssembly, numpy takes as long to fetch one number as to fetch a whole row."""

from collections.abc import Sequence

import numpy as np

from strewn.core.arrays import Floats, Indices


def take_rows(table: Floats, indices: Indices) -> Floats:
    """`table[indices]`, for indices that are known to be in range."""
    return table.take(indices, axis=0, mode="clip")


def take_each(columns: Sequence[Floats], indices: Indices) -> Floats:
    """`column[indices]` for each column, to unpack."""
    return take_rows(np.stack(columns, axis=1), indices).T
