"""Years as citations, the terminal and the pages write them."""


def format_year(year: int | None) -> str:
    if year is None:
        return "n.d."
    return f"{-year} BC" if year < 0 else str(year)


def format_years(first: int | None, last: int | None, unknown: str = "n.d.") -> str:
    years = dict.fromkeys(year for year in (first, last) if year is not None)
    return "–".join(map(format_year, years)) or unknown
