"""Users' CSV, TSV and xlsx files, read as they were saved. This needs the `tables` extra."""

from lousa.errors import needs_extra

with needs_extra("tables"):
    from lousa.tables.reading import read
    from lousa.tables.table import Column, Table
    from lousa.tables.writing import write_beside

__all__ = ["Column", "Table", "read", "write_beside"]
