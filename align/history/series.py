"""The edition that another is set against."""

from collections.abc import Sequence

from ingest.records import Edition


def last_before(edition: Edition, earlier: Sequence[Edition]) -> Edition:
    """Choose the last of some earlier editions, which are in time order; of the edition's own series if any is."""
    of_series = [each for each in earlier if edition.series and each.series == edition.series]
    return (of_series or earlier)[-1]
