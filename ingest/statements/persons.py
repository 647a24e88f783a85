"""Tells a real individual from a figure of myth and from an office, and gathers what is said of the first two."""

from typing import cast

from ingest.records import Gender, Statement
from ingest.statements.definition import BORN, Definition, Description, descriptions_in
from ingest.statements.genders import gender_by_noun, gender_by_pronoun
from ingest.statements.kin import own_descriptions, read_kin
from ingest.statements.lives import read_life
from ingest.statements.names import mentions_name
from ingest.statements.passage import OPENING, Passage
from ingest.statements.words import PERSONS, PLACES, has_noun_shape
from ingest.text.dates import find_years
from ingest.text.names import is_forename

YEARS = ("born", "died")
SIGN_REACH = 400
NEAR = 160
"""Within this many characters, a phrase is taken to belong to the definition."""
MIN_MYTHICAL_SIGNS = 2
MYTHICAL = r"[ '’](@mythical_name|@mythical_word)(?:s|['’]s)?\b"
NARRATIVE = r"\b@narrative\b"
LIFE_STORY = r"\. (?=@capital)@narrative\b"
"""A sentence that opens like `He was` is about the subject, whatever noun has described it."""
BEING = r"\b@this_one (?i:@figure)\b|\. (?=@capital)(?i:@he_subject|@she_subject)\b"
HABIT_REACH = 30
SECOND_NATIONALITY = r"\w @nationality @and @nationality$"
BRACKET_FIRST = r"(?:\[[^\]]*\] )?\("
BRACKETED_NAME = rf"{BRACKET_FIRST}(?:@capital[\w.-]+ ?){{1,3}}@particle?\), "
FAMOUS_NATIONAL = r"@renowned @nationality "
GENERIC = r"(?:^|, | (?=\())@generic(?!\w\w)"
FORENAME = r"(?:[ ,(]|\[[^\]]*\]|@title )*+(?:(?P<saint>(?i:@saint))[,)]|(?P<name>[^\W\d]{3,}+)(?!['’]))"


def read_person(passage: Passage, definition: Definition, field: str = "") -> list[Statement]:
    """Give the kind, gender and life of a person or figure, or nothing if the subject is neither."""
    if _is_place_or_thing(passage, definition, field):
        return []
    is_called_person = _is_called_person(passage, definition)
    is_labelled_myth = passage.is_a(".*@myth.*", field)
    if not (is_called_person or is_labelled_myth or _may_tell_life(passage, definition)):
        return []
    gender = gender_by_noun(passage, definition)
    life = list(read_life(passage, definition, _value(gender), is_called_person and not definition.is_of_word))
    if definition.main and passage.take("@legendary", definition.main.noun.next):
        # The years of a legendary king are those of his reign.
        life = [statement for statement in life if statement.property not in YEARS]
    is_dated = any(statement.property in YEARS for statement in life)
    if definition.is_of_word and not (is_dated or is_labelled_myth):
        return []
    if not (is_called_person or gender or life or is_labelled_myth or passage.search(NARRATIVE, 0, SIGN_REACH)):
        return []

    main = definition.main
    if not (gender or (main and main.role and main.is_inflected)):
        gender = gender_by_pronoun(passage)
    kin = list(read_kin(passage, definition, _value(gender)))
    has_kin = bool(kin)
    if not (is_dated or has_kin) and _is_common_noun(passage, definition):
        return []
    if not is_dated and (is_labelled_myth or _is_figure(passage, definition, kin)):
        is_one = is_labelled_myth and main and _is_single(passage, main)
        is_indefinite = main and (main.is_coordinated or passage.is_a("@indefinite", main.article))
        is_thing = is_indefinite and not passage.search(BEING, 0, SIGN_REACH)
        is_told = gender and (not is_thing or passage.is_a(".*@history.*", field))
        kind = "figure" if is_called_person or is_told or has_kin or is_one else None
    else:
        suits_field = not field or passage.is_a(".*@history.*", field)
        is_born = is_dated or (suits_field and any(one.property == "born_in" for one in life))
        kind = "person" if is_born or has_kin or (suits_field and _is_individual(passage, definition)) else None
    if kind is None:
        return []
    first, last = (main, main.noun) if main else (next(passage.clauses()),) * 2
    return [
        passage.state("kind", kind, first.start, last.end),
        *filter(None, [gender]),
        *life,
        *_read_types(passage, definition),
        *kin,
    ]


def _is_single(passage: Passage, main: Description) -> bool:
    """Tell `the ferryman` and `one of the Cupids` from `a horn` and `the games`."""
    is_definite = main.article and not passage.is_a("@indefinite|.*s", main.article)
    is_calling = not (main.article or main.is_coordinated) and passage.is_a("@occupation", main.stem)
    return main.is_member or bool(not main.is_inflected and (is_definite or is_calling))


def _is_common_noun(passage: Passage, definition: Definition) -> bool:
    """Tell whether the text uses its own headword as one does `cardinal`: after an article, and without a capital."""
    main = definition.main
    if not passage.name or _has_forename(passage, definition):
        return False
    if main and main.role != "figure" and passage.search(r"\b@habit\b", 0, main.clause.end + HABIT_REACH):
        return not passage.search(r"\b(?:@renowned|@narrative|@verse)", 0, SIGN_REACH)
    word = passage.name.lower()
    position = passage.text.find(f" {word}", definition.start, OPENING)
    if position < 0 or (main and main.noun.text == word) or not has_noun_shape(word, passage.language):
        return False
    is_whole = passage.match(r"@ending?(?![\w-])", position + 1 + len(word))
    is_introduced = passage.is_a("@article", passage.word_before(position + 1))
    return bool(is_whole and is_introduced) and not (main and passage.is_a("@definite", main.article))


def _read_types(passage: Passage, definition: Definition) -> list[Statement]:
    """Give the nouns for what a person is. Those after the birth are mostly of a work or an honour."""
    types: list[Description] = []
    birth = passage.search(BORN, definition.main.noun.end) if definition.main else None
    for description in own_descriptions(passage, definition.descriptions):
        if types and (description.is_member or (birth and birth.start() < description.start)):
            continue
        if _is_type(passage, description, types[-1] if types else None):
            types.append(description)
    types = types or _later_types(passage, definition)
    return [passage.state("type", one.noun.text, one.start, one.noun.end) for one in types]


def _later_types(passage: Passage, definition: Definition) -> list[Description]:
    """Read the callings that the next sentence opens with: `He was a painter`, `Bildhauer, Maler und Dichter`."""
    types: list[Description] = []
    for clause in (one for one in passage.opening() if one.sentence == definition.sentence + 1):
        start = passage.take("(?i:@he_subject|@she_subject) @means", clause.start) or clause.start
        described = [one for one in descriptions_in(passage, clause, start) if one.role in PERSONS]
        callings = [one for one in described if _is_type(passage, one, None)]
        if not callings or (start == clause.start and callings[0].start < callings[0].noun.start):
            break
        types += callings
    return types


def _is_type(passage: Passage, description: Description, previous: Description | None) -> bool:
    """A noun that is not listed counts if it has the shape of a calling, and is the first or next to another."""
    if description.is_inflected or passage.is_a("@relation|@no_type", description.stem):
        return False
    if description.noun.text == passage.name:
        return False
    if description.is_bare and is_forename(description.noun.text.title(), passage.language):
        return False
    if description.role:
        return description.role in (*PERSONS, "figure")
    if description.is_coordinated and passage.search(
        SECOND_NATIONALITY, description.clause.start, description.noun.end
    ):
        return False
    is_maiden_name = passage.is_a("@feminine ", description.attributes)
    adjoins = previous is None or description.clause.start <= previous.clause.end + len(", ")
    opens = previous is None and description.start < NEAR // 2 and not description.is_bare
    is_noun = description.article or passage.take("@genitive|@nationality", description.noun.next)
    is_noun = is_noun or passage.is_a("@nationality ", description.attributes)
    is_first = opens and is_noun and not passage.is_a("@definite", description.article) and not description.is_member
    return adjoins and not is_maiden_name and bool(is_first or passage.is_a("@occupation", description.noun.text))


def _value(gender: Statement | None) -> Gender | None:
    return cast(Gender, gender.value) if gender else None


def _is_place_or_thing(passage: Passage, definition: Definition, field: str) -> bool:
    main = definition.main
    if passage.is_a(".*@geography.*", field):
        return not (main and main.role in PERSONS)
    if passage.is_a("(?i:@thing) @genitive .*", passage.name):
        return True
    if not main or main.role not in (*PLACES, "thing"):
        return False
    if passage.is_a("@word_for_name", main.stem):
        # "The surname of a poet, born at Rome" is a life, and "a surname of Jupiter" is none.
        is_of_one = not (passage.search("@several", 0, NEAR) or passage.search(MYTHICAL, 0, NEAR // 2))
        is_told = is_of_one and passage.search(LIFE_STORY, 0, SIGN_REACH)
        return not (is_told or passage.search(r"(?<!\w)@born (?:@birthplace |\d)", 0, SIGN_REACH))
    if main.role in PLACES and passage.is_a(".*@myth.*", field):
        return not passage.search(LIFE_STORY, 0, SIGN_REACH)
    if not _has_forename(passage, definition):
        return True
    # After "(saint), ermite.", the "Fête le 3 mai" defines nothing.
    is_afterthought = main.clause.sentence > 0 and not main.article and passage.match(BRACKET_FIRST, definition.start)
    return not (is_afterthought or passage.search(r", @means @born ", 0, SIGN_REACH))


def _may_tell_life(passage: Passage, definition: Definition) -> bool:
    """After a definition such as `a kind of cross`, a life that does not begin at once is somebody else's."""
    main = definition.main
    if not (main and main.article) or passage.is_a("@occupation", main.noun.text):
        return True
    if passage.search(r"\b@renowned", main.start, main.noun.end) or passage.search(LIFE_STORY, 0, SIGN_REACH):
        return True
    return bool(passage.search(BORN, 0, main.noun.end + NEAR))


def _is_called_person(passage: Passage, definition: Definition) -> bool:
    """Tell whether the subject has a forename, or a noun that is listed for persons or is followed by `allemand`."""
    main = definition.main
    if _has_forename(passage, definition):
        return True
    if not main:
        return False
    has_country = not main.is_inflected and (
        passage.take("@nationality", main.noun.next) or _is_national(passage, main)
    )
    has_country = has_country or _is_famous_national(passage, main)
    is_relative = any(passage.is_a("@relation", one.stem) for one in definition.descriptions)
    return main.role in (*PERSONS, "figure") or is_relative or bool(has_country)


def _is_famous_national(passage: Passage, description: Description) -> bool:
    """Tell `a celebrated French dyer`, whose calling is not listed."""
    is_calling = not description.role and passage.is_a("@occupation", description.noun.text)
    return is_calling and passage.is_a(FAMOUS_NATIONAL, description.attributes)


def _is_national(passage: Passage, description: Description) -> bool:
    """Tell whether a person is called by a country or a tribe: `a learned Italian`, `a Benjamite`."""
    noun = description.noun.text
    is_name = noun[0].isupper() and not has_noun_shape(noun, passage.language)
    return is_name and not description.is_bare and not description.role and passage.is_a("@national", noun)


def _has_forename(passage: Passage, definition: Definition) -> bool:
    if passage.name and passage.match("@saint ", 0) and passage.text[: definition.start].endswith(passage.name):
        return True
    found = passage.match(FORENAME, definition.start)
    if not found or passage.text[definition.start : definition.start + 1] == ".":
        return False
    return bool(found["saint"]) or is_forename(found["name"], passage.language)


def _is_figure(passage: Passage, definition: Definition, kin: list[Statement]) -> bool:
    """Tell by the noun, by a phrase such as `according to the poets`, or by the company of gods and heroes."""
    main = definition.main
    if main and main.role == "figure" and not _is_dated_character(passage, main):
        return bool(main.article or main.attributes or main.is_member or not main.is_bare)
    own = own_descriptions(passage, definition.descriptions)
    if any(one.role == "figure" and passage.is_a("@deity", one.stem) and not one.is_remote for one in own):
        return True
    # A grammarian may have written on mythology.
    is_learned = main and passage.is_a("@historical", main.stem)
    if passage.search(r"\b@myth_cue", 0, main.clause.end if main and is_learned else NEAR):
        return not passage.search(r"\b(?i:@saint)\b", 0, NEAR // 4)
    mythical_kin = sum(passage.is_a("@mythical_name", str(relative.value)) for relative in kin)
    if mythical_kin >= MIN_MYTHICAL_SIGNS:
        return True
    is_historical = passage.search(r"\b@historical\b", 0, SIGN_REACH) or is_learned
    if is_historical or any(year.is_certain for year in find_years(passage.text, passage.language, 0, SIGN_REACH)):
        return False
    if mythical_kin or passage.is_a("@mythical_name", passage.name.title()):
        return True
    signs = passage.find_all(MYTHICAL)
    return len({sign[1] for sign in signs}) >= MIN_MYTHICAL_SIGNS or bool(kin and signs and signs[0].start() < NEAR)


def _is_dated_character(passage: Passage, main: Description) -> bool:
    """Tell `personnage hindou du ive s. av. J.-C.` from a character in a book."""
    is_character = passage.is_a("@character", main.stem)
    return is_character and bool(passage.search(r"\b@historical\b", main.noun.end, main.clause.end))


def _is_individual(passage: Passage, definition: Definition) -> bool:
    """Look for what an article on an office or a trade lacks: a forename, fame, a country, a year or a story."""
    main = definition.main
    if (main and main.is_inflected) or passage.search(GENERIC, 0, main.start + 1 if main else 60):
        return False
    if _has_forename(passage, definition):
        return True
    is_told = passage.search(NARRATIVE, 0, SIGN_REACH)
    if main and (
        _is_national(passage, main) or _is_famous_national(passage, main) or _is_dated_character(passage, main)
    ):
        return True
    if main and main.role in PERSONS and not main.article and passage.match(BRACKETED_NAME, definition.start):
        return True
    if not main or not (main.role in PERSONS or passage.is_a("@occupation", main.noun.text)):
        opens_sentence = is_told and (is_told[0][0].isupper() or passage.search(LIFE_STORY, 0, SIGN_REACH))
        return bool(opens_sentence or (is_told and is_forename(passage.name.partition(" ")[0], passage.language)))
    if passage.search(r"\b@renowned", main.start, main.clause.end):
        return main.role in PERSONS or bool(is_told)
    has_country = passage.search(r"\b@nationality(?!\w)", main.start, main.clause.end)
    has_realm = passage.match(r"(?:\w+ )?(?:@particle ?|@place_cue )@capital", main.noun.next)
    has_year = any(year.is_certain for year in find_years(passage.text, passage.language, 0, SIGN_REACH // 2))
    is_particular = bool(has_country or has_realm or has_year or mentions_name(passage, main))
    if passage.search("@verse", 0, main.start + NEAR):
        return True
    if main.role in PERSONS and not passage.is_a("(?:.*-)?@office", main.stem):
        return bool(is_particular or is_told) or not (main.article or main.is_bare)
    return is_particular and bool(is_told or ((has_country or has_realm) and not main.article))
