"""How many people live in a place: `(1900) 12,345 Einw.`, `a population of 3000`."""

import re
from collections.abc import Iterator

from ingest.records import Statement
from ingest.statements.passage import Passage

REACH = 3000
COUNT = r"\d{1,3}(?:[.,' \u202f\u2009]\d{3})++|\d{3,8}+|\d\d(?= @inhabitants)"
POPULATION = (
    rf"[ (](?=\d|@population)(?:(?P<census>\d{{4}}\) )?"
    rf"(?P<before>{COUNT}) ?(?:(?:@attribute_of_count) ){{0,2}}@inhabitants(?!\w)"
    r"|@population (?:(?:@about|@filler_of_count|\(?\d{4}\)|@located_in \d{4},?) ){0,6}"
    rf"(?P<after>{COUNT})(?! @unit\b)"
    r"|(?P<millions>\d{1,3}(?:[.,]\d)?)(?P<half>½)? @million ?@inhabitants(?!\w))"
)


def read_population(passage: Passage, end: int) -> Iterator[Statement]:
    """Read the first count. Later ones are mostly of a district or a suburb."""
    if found := passage.search(POPULATION, 0, min(end, REACH)):
        if found["millions"]:
            inhabitants = round(1e6 * (float(found["millions"].replace(",", ".")) + 0.5 * bool(found["half"])))
        else:
            inhabitants = int(re.sub(r"\D", "", found["before"] or found["after"]))
        yield passage.state("population", inhabitants, found.start() + (not found["census"]), found.end())
