"""Data in row blocks. A tall model touches its rows through `Rows.fold` and `Rows.map` alone.

An array, a memmap and a Dask array differ only in who runs the loop.
"""

from lousa.blocks.chunks import is_dask
from lousa.blocks.rows import Block, Rows, add

__all__ = ["Block", "Rows", "add", "is_dask"]
