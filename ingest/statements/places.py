"""Tells a particular place from a word such as `harbour`, and gathers what is said of it."""

from dataclasses import replace

from ingest.records import Statement
from ingest.statements.coordinates import read_coordinates
from ingest.statements.definition import Definition, Description
from ingest.statements.locations import read_location
from ingest.statements.names import mentions_name
from ingest.statements.passage import OPENING, Passage
from ingest.statements.population import read_population
from ingest.statements.properties import PRECISION
from ingest.statements.words import PLACES

PARTICULAR = r"\b(?:@nationality|@renowned|@demonstrative)(?!\w)|\b@near @capital"


def read_place(passage: Passage, definition: Definition, field: str) -> list[Statement]:
    """Give the kind, type, location and numbers of a place, or nothing if the subject is none."""
    main = definition.main
    is_described = bool(main and main.role in PLACES)
    is_likely = is_described or passage.is_a(".*@geography.*", field)
    is_thing = definition.is_of_word or bool(main and main.role and not passage.is_a("@word_for_name", main.stem))
    if is_thing and not is_likely:
        return []
    reach = len(passage.text) if is_likely else OPENING
    numbers = [*read_population(passage, reach), *read_coordinates(passage, reach)]
    measured = {statement.property for statement in numbers}
    is_measured = {"latitude", "longitude"} <= measured or ("population" in measured and (is_described or not is_thing))
    if not is_measured and (definition.is_of_word or not is_described):
        return []
    location = list(read_location(passage, definition))
    if main and not (numbers or location or _is_particular(passage, main, field)):
        return []
    nouns = [one for one in definition.descriptions if main and _is_type(passage, main, one)]
    types = [passage.state("type", one.noun.text, one.start, one.noun.end) for one in nouns]
    statements = [*types, *location, *numbers]
    if main and is_described:
        return [passage.state("kind", "place", main.start, main.noun.end), *statements]
    return [replace(numbers[0], property="kind", value="place", confidence=PRECISION["kind"]), *statements]


def _is_particular(passage: Passage, main: Description, field: str) -> bool:
    if passage.is_a(".*@geography.*", field) and passage.is_a("@definite", main.article):
        return True
    is_qualified = passage.search(PARTICULAR, main.start, main.clause.end)
    return bool(main.clause.is_bracketed or is_qualified or mentions_name(passage, main))


def _is_type(passage: Passage, main: Description, description: Description) -> bool:
    """Tell `town` from `department` in `a town of Provence, department of Var`."""
    if description.role not in PLACES or passage.is_a("@no_type", description.stem):
        return False
    if description.clause == main.clause:
        return not passage.search(r" (?:@located_in|@on_water) ", main.noun.end, description.start)
    if description.clause.is_bracketed or description.is_inflected or description.is_coordinated:
        return False
    return not passage.is_a("@district", description.noun.text)
