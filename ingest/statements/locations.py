"""Where a place lies: `a town of Gascony in France, capital of the Condomois, seated on the Gelisse`."""

from collections.abc import Iterator

from msgspec.structs import replace

from ingest.records import Statement
from ingest.statements.definition import DIGRESSION, Definition, Description, description_at
from ingest.statements.names import PLACE_NAME, Name, place_name
from ingest.statements.passage import OPENING, WORD, WORD_END, Clause, Passage
from ingest.statements.words import PLACES, has_noun_shape, look_up

PREPOSITION = (
    rf"(?:(?:@and|@or|@lead_in|@pronoun|@means|@lies){WORD_END}){{0,6}}+"
    rf"(?i:(?P<on_water>@on_water)|(?P<located_in>@located_in)){WORD_END}"
)
ADJECTIVES = (
    rf"(?:(?!(?:@function_word|@genitive|@lies|@digression|@near|@located_in|@on_water)\b|@capital){WORD} ){{0,3}}"
)
ASIDE = rf"{ADJECTIVES}(?:@genitive{WORD_END}(?:@determiner{WORD_END})?(?:@people\b|(?!@capital){WORD}) ?)?"
"""This may stand between a noun and its preposition: `ville forte`, `ch.-l. de c.`."""
UNNAMED_PLACE = (
    rf"(?:@determiner{WORD_END})?"
    rf"(?:(?!(?:@digression|@near|@relative)\b)(?=[a-z]|@noun_shape){WORD} ){{1,7}}?(?=@on_water )"
)
SUBJECT_LIES = r"(?:@pronoun|@and) (?:@means )?(?:\w+ )?(?=@lies)|@lies (?:@on_water|@located_in) |@seat @genitive"
SUBJECT_RETURNS = r"(?i:@pronoun) (?:@means|@lies)|(?i:@on_water|@lies)|@belongs|(?i:@harbour) (?:\w+ )?@on_water"
GROUP = r"(?<= )@capital\w+ @name_tail$"
"""Matches the name in `one of the Orkney islands`."""
ONE_OF_GROUP = rf"(?:@one_of){WORD_END}(?:@definite )?(?=@capital)"
"""Matches up to the name in `une des Cyclades`."""
BARE_NAME = r"(?:@part\w* )?@capital"
AND_NOUN = rf"@and (?:@determiner )?{ADJECTIVES}(?i:@place) (?=@genitive|@capital)"
TRAILING_NOUN = r"(?=[a-z])@district "
INTERLUDE = r"@interlude(?!\w)(?:(?! @relative )[^,;])*+(?:[,;]|$)"
LANDMARK = rf"(?:(?:@and|@pronoun|@means|@lies){WORD_END}){{0,4}}+(?i:@landmark){WORD_END}"
LOCATING = f"{PREPOSITION}|{LANDMARK}"
AFTER_LANDMARK = (
    rf"(?:(?!(?:@relative|@digression|@located_in|@on_water) ){WORD} ){{1,6}}?(?=(?:@located_in|@on_water) )"
)
"""Matches `two fine meadows` and `Cleone and Philus`, up to the preposition that follows them."""
NEXT_IN_LIST = r", (?=@capital[\w-]+(?:, @capital[\w-]+)*,? @and @capital)|,? @and (?=@capital)"
RIVER_THROUGH = rf" (?i:@definite) (?:@water )?(?P<river>{PLACE_NAME})(?:,? @relative)? @waters_subject(?!\w)"
MOUTH = rf"\b(?:@flows_into){WORD_END}"


def read_location(passage: Passage, definition: Definition) -> Iterator[Statement]:
    """Read the clauses of the defining sentence, and the later ones that begin like `It is seated`."""
    descriptions = [one for one in definition.descriptions if one.role in PLACES]
    start = descriptions[0].start if descriptions else definition.start
    first_sentence, current, is_on_subject, last_end = None, None, True, 0
    is_interlude, may_return = False, True
    region: Name | None = None
    for clause in passage.opening():
        if clause.end <= start:
            continue
        if first_sentence is None or clause.sentence <= definition.sentence:
            first_sentence = current = clause.sentence
        if clause.sentence != current:
            current = clause.sentence
            is_on_subject = bool(passage.take(SUBJECT_RETURNS, clause.start))
            is_interlude = False
            may_return = is_on_subject or bool(passage.take("@pronoun", clause.start))
        if is_interlude and passage.match(PREPOSITION, clause.start):
            is_on_subject = True
        was_on_subject, is_interlude = is_on_subject or is_interlude, False
        if region and (seat := passage.take("@seat_of_it", clause.start)) and clause.start - region.end <= len(", "):
            yield passage.state("capital_of", region.text, region.end - len(region.text), seat)
            continue
        if not may_return:
            continue
        nouns = [one for one in descriptions if clause.start <= one.noun.start < clause.end]
        if not nouns and passage.take("@relative|@digression", clause.start):
            is_on_subject = False
            is_interlude = was_on_subject and bool(passage.match(INTERLUDE, clause.start))
        elif passage.match(SUBJECT_LIES, clause.start):
            is_on_subject = True
        if not is_on_subject:
            continue
        may_be_bare = clause.is_bracketed and 0 <= clause.start - last_end <= 3
        is_later = clause.sentence != first_sentence
        for property, begin, name in _in_clause(passage, clause, nouns, may_be_bare, region, is_later):
            yield passage.state(property, name.text, begin, name.end)
            region = name if property in ("located_in", "capital_of") else region
            last_end = name.end if property != "on_water" else last_end
        if nouns and not clause.is_bracketed:
            last_end = clause.end
        if digression := passage.search(DIGRESSION, clause.start, clause.end):
            is_on_subject = False
            is_interlude = bool(passage.match(INTERLUDE, digression.start() + 1))
    yield from _mouth(passage, descriptions)
    yield from _river_through(passage, descriptions)


Found = tuple[str, int, Name]
"""A property, where its passage begins, and the place."""


def _in_clause(
    passage: Passage, clause: Clause, nouns: list[Description], may_be_bare: bool, region: Name | None, is_later: bool
) -> Iterator[Found]:
    if clause.is_bracketed and not nouns:
        name = place_name(passage, clause.start) if may_be_bare else None
        if name and name.end == clause.end and not passage.is_a("@inhabitants_name|@authority|[A-Z]+", name.text):
            yield "located_in", clause.start, name
        return
    if not (nouns or is_later) and (member := passage.match(ONE_OF_GROUP, clause.start)):
        group = place_name(passage, member.end())
        yield from [("located_in", clause.start, group)] if group and group.end == clause.end else []
    if not nouns and passage.match(LOCATING, clause.start):
        yield from _prepositional_phrases(passage, clause.start)
        return
    if not nouns and (later := description_at(passage, clause, passage.skip("@pronoun|@means|@and", clause.start))):
        # A later sentence that calls it `the port of Lima` does not tell where it lies.
        is_figurative = is_later and later.role != "seat" and passage.take("@genitive", later.noun.next)
        nouns = [later] if later.role in PLACES and not (is_figurative and not later.is_member) else []
    is_joined_seat = nouns and nouns[0].role == "seat" and passage.match(AND_NOUN, nouns[0].noun.next)
    for noun in nouns[:1] if is_joined_seat else nouns:
        yield from _after_noun(passage, noun, region)
    if not nouns and region and region.end == clause.start - len(", "):
        yield from _after_region(passage, clause, region)


def _after_region(passage: Passage, clause: Clause, region: Name) -> Iterator[Found]:
    """Read a clause that only goes on naming: `in Acadia, or Nova Scotia`, `in Boone County, Kentucky`."""
    if passage.take("@or", clause.start):
        yield from _further_names(passage, "located_in", clause.start, replace(region, end=clause.start - 1))
    elif passage.match(BARE_NAME, clause.start) and not has_noun_shape(region.text, passage.language):
        name = place_name(passage, clause.start)
        if name and (name.end == clause.end or passage.take(" @located_in", name.end)):
            yield "located_in", clause.start, name
            yield from _prepositional_phrases(passage, name.end + 1)


def _after_noun(passage: Passage, description: Description, region: Name | None) -> Iterator[Found]:
    noun = description.noun
    if description.clause.is_bracketed:
        return
    if mouth := passage.take("@flows_into", noun.start):
        river = place_name(passage, mouth)
        yield from _prepositional_phrases(passage, river.end + 1) if river else ()
        return
    if description.is_member and (group := passage.search(GROUP, description.start, noun.end)):
        yield "located_in", description.start, Name(group[0], noun.end)
    is_seat = description.role == "seat" or passage.is_a(".*@seat", description.attributes + noun.text)
    property = "capital_of" if is_seat else "located_in"
    if property == "capital_of" and (joined := passage.match(AND_NOUN, noun.next)):
        # "The capital and largest city of Egypt".
        noun = replace(noun, next=joined.end())
    adjectives = passage.match(ADJECTIVES, noun.next)
    genitive = passage.take("@genitive", adjectives.end() if adjectives else noun.next)
    name = genitive and (place_name(passage, genitive) or _that_region(passage, genitive, region))
    has_article = genitive and passage.is_a("@name_article", passage.word_before(genitive))
    if name and has_article and property == "located_in" and not name.nouns:
        # In "der Ort des Verderbens", the capital shows no name.
        name = None
    if not genitive and passage.match(r"@capital\w+?@genitive_ending\b", noun.next):
        name = place_name(passage, noun.next)
    elif not genitive and (description.is_member or passage.is_a("@district", noun.text)):
        name = place_name(passage, noun.start)
        name = name if name and (name.text != noun.text or passage.is_a("@archipelago", noun.text)) else None
    if name:
        is_bank = name.nouns and passage.is_a("@bank", name.nouns[0])
        yield "on_water" if is_bank else property, description.start, name
        yield from _further_names(passage, property, description.start, name)
    elif aside := passage.match(ASIDE, noun.next):
        yield from _prepositional_phrases(passage, aside.end())


def _that_region(passage: Passage, position: int, region: Name | None) -> Name | None:
    """Read `that province` as the place that was last named."""
    found = passage.match(rf"@demonstrative ({WORD})", position)
    is_region = found and look_up(found[1], passage.language).role == "place"
    return Name(region.text, found.end()) if region and found and is_region else None


def _prepositional_phrases(passage: Passage, position: int) -> Iterator[Found]:
    """Read `in A on the B`, stepping over a phrase without a name, such as `in a plain`."""
    if position >= OPENING:
        return
    preposition = passage.match(PREPOSITION, position)
    if not (preposition and preposition.lastgroup):
        landmark = passage.match(LANDMARK, position)
        if passed := landmark and passage.match(AFTER_LANDMARK, landmark.end()):
            yield from _prepositional_phrases(passage, passed.end())
        return
    start = preposition.start(preposition.lastgroup)
    if name := place_name(passage, preposition.end()):
        if property := _property(passage, preposition.lastgroup, name):
            yield property, start, name
            yield from _further_names(passage, property, start, name)
    elif plain := passage.match(UNNAMED_PLACE, preposition.end()):
        yield from _prepositional_phrases(passage, plain.end())


def _further_names(passage: Passage, property: str, start: int, name: Name) -> Iterator[Found]:
    """Go on after a name: `of Acadia or Nova Scotia`, `of Gascony in France`."""
    if name.nouns and passage.search(r"\b@water@ending @capital", start, name.end):
        # "On the rivers Marne, Mau, and Nau".
        while (comma := passage.match(NEXT_IN_LIST, name.end)) and (listed := place_name(passage, comma.end())):
            name = listed
            yield property, start, name
    position = name.end + (passage.text[name.end : name.end + 1] == " ")
    if property == "on_water" and name.nouns and passage.is_a("@bank", name.nouns[0]):
        # "Am Einfluß der Ilm in die Saale".
        into = passage.take("@into", position)
        if receiving := into and place_name(passage, into):
            yield property, start, receiving
            position = receiving.end + 1
    if property == "located_in":
        # "In the Nord department of France", "in the Tavush Province of Armenia".
        noun = passage.match(TRAILING_NOUN, position)
        position = noun.end() if noun else position
        is_part = noun or passage.is_a(r".+ (?i:@district)", name.text)
        if is_part and (of := passage.take("@genitive", position)) and (whole := place_name(passage, of)):
            yield property, start, whole
            position = whole.end + 1
    joined = passage.take("(?:@and|@or)(?: @genitive)?", position)
    further = joined and place_name(passage, joined)
    is_own_noun = further and further.nouns and look_up(further.nouns[0], passage.language).role == "seat"
    if further and not is_own_noun:
        yield property, start, further
        position = further.end + 1
    yield from _prepositional_phrases(passage, position)


def _property(passage: Passage, preposition: str, name: Name) -> str | None:
    """Tell `on the river Po` from `on the island of Cos` and `on the hill Cenis`."""
    if preposition != "on_water" or not name.nouns:
        return preposition
    if passage.is_a("@water|@bank", name.nouns[-1]) or passage.is_a(".* @water|@water .*", name.text):
        return "on_water"
    return "located_in" if passage.is_a("@land", name.nouns[-1]) else None


def _mouth(passage: Passage, descriptions: list[Description]) -> Iterator[Statement]:
    """Read where a river ends, which may be said in any clause: `affl. du Rhône`, `falls into the Rhine`."""
    if not (descriptions and passage.is_a("@water", descriptions[0].stem)):
        return
    for cue in passage.find_all(MOUTH, descriptions[0].start):
        if name := place_name(passage, cue.end()):
            yield passage.state("flows_into", name.text, cue.start(), name.end)
            return


def _river_through(passage: Passage, descriptions: list[Description]) -> Iterator[Statement]:
    """Read `The Scheldt divides it into two parts`."""
    is_town = descriptions and not passage.is_a("@water|@district|@land", descriptions[0].stem)
    if is_town and passage.search(" @waters_subject"):
        for found in passage.find_all(RIVER_THROUGH, descriptions[0].start):
            yield passage.state("on_water", found["river"], found.start("river"), found.end())
