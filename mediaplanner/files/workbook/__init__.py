"""Excel workbooks: of any tables, or of a whole project for the client."""

from mediaplanner.files.workbook.book import write_tables

__all__ = ["write_tables"]
