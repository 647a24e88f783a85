"""Tells a particular place from a word such as `harbour`, and gathers what is said of it."""

import re
from dataclasses import replace

from ingest.records import Statement
from ingest.statements.coordinates import read_coordinates
from ingest.statements.definition import Definition, Description, description_at
from ingest.statements.locations import read_location
from ingest.statements.names import mentions_name
from ingest.statements.passage import OPENING, Passage
from ingest.statements.population import read_population
from ingest.statements.properties import PRECISION
from ingest.statements.words import PLACES

PARTICULAR = r"\b(?:@nationality|@renowned|@demonstrative)(?!\w)|\b@near @capital"
SITUATION = r"(?:^|[,.)] | (?=@means|@lies))(?P<words>@situation)"
NAMED_PLACE = r" (?:@near|@place_cue|(?i:@place)(?: @genitive)?) @capital[a-z]"
PLACE_NOUN = r" (?P<words>(?i:@place))\b"
IT_IS_A = r"(?i:@pronoun) @means (?=@indefinite )"
SITUATION_REACH = 120
TYPE_SENTENCES = 2
DIGIT = re.compile(r"\d")


def read_place(passage: Passage, definition: Definition, field: str) -> list[Statement]:
    """Give the kind, type, location and numbers of a place, or nothing if the subject is none."""
    main = definition.main
    is_described = bool(main and main.role in PLACES)
    is_likely = is_described or passage.is_a(".*@geography.*", field)
    is_other_noun = main and main.role and not is_described and not passage.is_a("@word_for_name", main.stem)
    is_thing = definition.is_of_word or bool(is_other_noun)
    if is_thing and not is_likely:
        return []
    numbers = _read_numbers(passage, len(passage.text) if is_likely else OPENING)
    measured = {statement.property for statement in numbers}
    is_measured = {"latitude", "longitude"} <= measured or ("population" in measured and not is_thing)
    situation = None if is_described or is_thing else _situation(passage, definition, field) or _old_name(passage)
    if not (is_measured or situation) and (definition.is_of_word or not is_described):
        return []
    location = list(read_location(passage, definition))
    if main and not (numbers or location or situation or _is_particular(passage, main, field)):
        return []
    nouns = [one for one in definition.descriptions if main and _is_type(passage, main, one)]
    nouns = nouns or _later_types(passage, definition)
    types = [passage.state("type", one.noun.text, one.start, one.noun.end) for one in nouns]
    statements = [*types, *location, *numbers]
    if main and is_described:
        return [passage.state("kind", "place", main.start, main.noun.end), *statements]
    if situation:
        return [passage.state("kind", "place", *situation.span("words")), *statements]
    return [replace(numbers[0], property="kind", value="place", confidence=PRECISION["kind"]), *statements]


def _later_types(passage: Passage, definition: Definition) -> list[Description]:
    """Read `It is a very ancient city`, for a definition that has no type."""
    for clause in passage.opening():
        is_next = definition.sentence < clause.sentence <= definition.sentence + TYPE_SENTENCES
        verb = passage.match(IT_IS_A, clause.start) if is_next else None
        described = description_at(passage, clause, verb.end()) if verb else None
        if described and described.role == "place" and not passage.is_a("@no_type", described.stem):
            return [described]
    return []


def _read_numbers(passage: Passage, end: int) -> list[Statement]:
    if not DIGIT.search(passage.text, 0, end):
        return []
    return [*read_population(passage, end), *read_coordinates(passage, end)]


def _situation(passage: Passage, definition: Definition, field: str) -> re.Match[str] | None:
    """Find what shows a place that no noun describes: `in the county of Durham,` or `is situated near Bath`."""
    main = definition.main
    if passage.is_a("@gazetteer.*", field) and not passage.search("@several|@peoples", 0, SITUATION_REACH):
        return passage.search(PLACE_NOUN, definition.start, definition.start + SITUATION_REACH)
    found = passage.search(SITUATION, definition.start, definition.start + SITUATION_REACH)
    if not found or (main and main.article and main.start < found.start()):
        return None
    is_first = passage.sentence_up_to(found.end())[0].sentence <= 1
    return found if is_first and passage.search(NAMED_PLACE, found.start(), found.end() + SITUATION_REACH) else None


def _old_name(passage: Passage) -> re.Match[str] | None:
    found = passage.search("(?P<words>@old_name)", 0, SITUATION_REACH)
    return found and (None if passage.search("@several|@peoples", 0, SITUATION_REACH) else found)


def _is_particular(passage: Passage, main: Description, field: str) -> bool:
    is_labelled = passage.is_a(".*@geography.*", field) and passage.is_a("@definite", main.article)
    if is_labelled or passage.is_a("@gazetteer.*|@myth.*", field):
        return True
    is_qualified = passage.search(PARTICULAR, main.start, main.clause.end)
    is_cited = passage.search("@verse", 0, main.noun.end + SITUATION_REACH)
    return bool(main.clause.is_bracketed or is_qualified or is_cited or mentions_name(passage, main))


def _is_type(passage: Passage, main: Description, description: Description) -> bool:
    """Tell `town` from `department` in `a town of Provence, department of Var`."""
    if description.role not in PLACES or passage.is_a("@no_type", description.stem):
        return False
    if description.article and passage.search(r" @having [^;]*$", main.noun.end, description.start):
        return False
    if description.start < main.start and not description.article and not description.clause.is_bracketed:
        # In "Two fountains, a Levitical city", the first clause translates the name.
        return not main.article
    if description.is_inflected and description.is_coordinated and not main.is_inflected:
        return False
    if description.clause.end == main.clause.end:
        return not passage.search(r" (?:@located_in|@on_water) ", main.noun.end, description.start)
    if description.clause.is_bracketed or description.is_inflected or description.is_coordinated:
        return False
    if description.is_member or (description.is_remote and description.start == description.clause.start):
        return False
    if passage.is_a("@district", description.noun.text):
        # "Formerly a kingdom, now a province".
        return passage.is_a("@indefinite", description.article) and description.start > description.clause.start
    return not passage.is_a("@definite", description.article) or not passage.take("@and", description.clause.start)
