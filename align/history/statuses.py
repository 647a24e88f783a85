"""Whether a sense is old, novel or unattested in each edition."""

from collections.abc import Collection, Mapping

from align.records import Status


def statuses_of(
    years: Mapping[str, int], sense_in: Collection[str], word_in: Collection[str], first_year: float, is_novel: bool
) -> dict[str, Status]:
    """Give a sense its status in the editions that attest it, and in the later ones that have only its word.

    `years` has the editions in time order. `is_novel` says that some edition before `first_year` lacks the sense.
    Editions of one year are one period, so none of them is earlier than another.
    """
    statuses: dict[str, Status] = {}
    for edition, year in years.items():
        if edition in sense_in:
            statuses[edition] = "novel" if is_novel and year == first_year else "old"
        elif edition in word_in and year > first_year:
            statuses[edition] = "unattested"
    return statuses


def attested_in(statuses: Mapping[str, Status]) -> set[str]:
    return {edition for edition, status in statuses.items() if status != "unattested"}
