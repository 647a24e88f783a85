"""Keeps spreadsheets from taking text for a formula."""

import re

FORMULA = re.compile(r"'*\s*[=+@-]|'*[\t\r]")
"""Spreadsheets take such a start for a formula. The pattern also matches behind guarding apostrophes."""
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


def escape_formula(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
