"""Whose child, parent, spouse, sibling or pupil the subject is."""

from collections.abc import Iterator

from ingest.records import Gender, Statement
from ingest.statements.definition import DIGRESSION, Definition, Description, descriptions_in
from ingest.statements.lives import last_subject, opens_with_name
from ingest.statements.names import PLACE_NAME, Name, person_name
from ingest.statements.passage import WORD, WORD_END, Clause, Passage

RELATIONS = {kind: f"{kind}_of" for kind in ("child", "parent", "spouse", "sibling", "pupil")}
"""The subject that is called by a noun of one of these kinds has this property."""
INVERSE = RELATIONS | {"parent": "child_of", "child": "parent_of", "teacher": "pupil_of"}
"""The subject has this property towards someone who is `his father`, `his son` and so on."""
MAX_NAMES = 8
OF = rf"(?:(?!@function_word\b|@capital){WORD} )?@kin_of{WORD_END}"
AND = rf",? @and (?:@kin_of{WORD_END})?(?!@relation )(?=(?:@name_article |@title )?@capital)"
BEFORE_OTHER_PARENT = rf"(?:,? [^,;.]{{3,40}}?,?)??(?:{AND}|,? @by_mother )"
BEFORE_NEXT_NAME = rf"{AND}|, (?=(?:@capital[\w ]{{2,30}}, ){{0,8}}@capital[\w ]{{2,30}},? @and @capital)"
PREDICATE = (
    r"(?:\b(?i:(?P<male>@he_subject)|(?P<female>@she_subject))|,| @and) (?:@means|@became) "
    r"| @and (?=@indefinite @relation )"
)
NOUN_LAST = r"(?<=[^,;]) (?:@ordinal )?(?P<kin>@kin)(?=[,.;]| @and )"
DEFINITION_REACH = 250
CLAUSE_REACH = 60
POSSESSED = r"\b(?i:(?P<male>@his)|(?P<female>@her)) (?:@ordinal )?(?P<kin>@kin|@teacher)(?:, | (?:@means )?)"
VERB = r" (?:(?P<spouse_of>@married)|(?P<pupil_of>@studied_under)|(?P<parent_of>@bore)) "
MARRIED_LAST = r" @married_to (?=(?:[^.;]|(?<=[IVX\d])\.){3,130}? @married_last\b)"


def read_kin(passage: Passage, definition: Definition, gender: Gender | None) -> Iterator[Statement]:
    for description in [*own_descriptions(passage, definition), *_predicates(passage, definition, gender)]:
        yield from _after_noun(passage, description)
    yield from _name_before_noun(passage, definition)
    yield from _possessed(passage, gender)
    yield from _after_verb(passage, definition, gender)


def own_descriptions(passage: Passage, definition: Definition) -> list[Description]:
    """Leave out what describes a relative: `king of Troy` in `daughter of Priam, king of Troy`."""
    own: list[Description] = []
    relative: Description | None = None
    for description in definition.descriptions:
        is_relation = passage.is_a("@relation", description.stem)
        follows = relative and _follows(passage, relative.clause, description)
        if relative and follows and not passage.take("@and|@means|@lead_in", description.clause.start):
            is_other_sex = {description.role, relative.role} == {"woman", "man"}
            is_relatives = is_other_sex or description.stem.lower() == relative.stem.lower()
            is_apposition = description.is_inflected or passage.is_a("@definite", description.article)
            if is_relatives or not is_relation or is_apposition:
                relative = relative._replace(clause=description.clause) if is_relation else None
                continue
        own.append(description)
        names_somebody = is_relation and passage.search("@capital", description.noun.next, description.clause.end)
        relative = description if names_somebody else None
    return own


def _follows(passage: Passage, clause: Clause, description: Description) -> bool:
    is_next_clause = 0 < description.clause.start - clause.end <= 2 and passage.text[clause.end] == ","
    return is_next_clause and not description.is_coordinated


def _predicates(passage: Passage, definition: Definition, gender: Gender | None) -> Iterator[Description]:
    """Read `He was the son of ...`, and `..., was a disciple of ...` in the defining sentence."""
    for verb in passage.find_all(PREDICATE):
        is_own = verb.lastgroup == gender if verb.lastgroup else _is_defining(passage, definition, verb.start())
        if is_own and (clause := next(passage.clauses(verb.end(), verb.end() + DEFINITION_REACH), None)):
            yield from descriptions_in(passage, clause, clause.start)


def _is_defining(passage: Passage, definition: Definition, position: int) -> bool:
    return all(clause.sentence <= definition.sentence for clause in passage.clauses(0, position + 2))


def _property(passage: Passage, noun: str, properties: dict[str, str]) -> str | None:
    return next((property for kind, property in properties.items() if passage.is_a(f"@{kind}", noun)), None)


def _after_noun(passage: Passage, description: Description) -> Iterator[Statement]:
    property = None if description.is_inflected else _property(passage, description.stem, RELATIONS)
    if property and (of := passage.match(rf"{OF}|(?=@capital)", description.noun.next)):
        for name in _listed_names(passage, of.end(), property):
            yield passage.state(property, name.text, description.start, name.end)


def _listed_names(passage: Passage, position: int, property: str) -> Iterator[Name]:
    """Read `A, B and C`, and the mother in `son of A, king of X, by B`."""
    for _ in range(2 if property == "child_of" else MAX_NAMES):
        name = person_name(passage, position)
        if not name or passage.match(r"(?:, [^,]{3,30},| @particle \S+)? @kin[,.;]", name.end):
            return
        yield name
        joined = passage.match(BEFORE_OTHER_PARENT if property == "child_of" else BEFORE_NEXT_NAME, name.end)
        if not joined or passage.search(r"\b(?:@relation|@relative|@means|@born)\b", *joined.span()):
            return
        position = joined.end()


def _name_before_noun(passage: Passage, definition: Definition) -> Iterator[Statement]:
    """Read a genitive that comes first: `Belisar's Gemahlin`, `Er war des Anchises und der Aphrodite Sohn`."""
    for noun in passage.find_all(NOUN_LAST, 0, DEFINITION_REACH):
        *_, clause = passage.clauses(0, noun.end())
        predicate = passage.take("(?i:@he_subject|@she_subject) @means", clause.start)
        start = predicate or passage.skip("@and|@lead_in", clause.start)
        is_own = predicate or (clause.sentence <= definition.sentence and not passage.search(DIGRESSION, 0, start))
        is_genitive = passage.search(r"['’]s\b|\b@genitive |\b@title |\b@ruler ", start, noun.start())
        if is_own and is_genitive and (property := _property(passage, noun["kin"], RELATIONS)):
            for name in _names_up_to(passage, start, noun.start()):
                yield passage.state(property, name.text, start, noun.end())


def _names_up_to(passage: Passage, position: int, end: int) -> list[Name]:
    """Read one or two names with their realms, or none if they do not fill the stretch."""
    names: list[Name] = []
    while len(names) < 2 and (name := person_name(passage, position)):
        names.append(name)
        realm = passage.match(rf"(?: @particle {PLACE_NAME})?(?: @and )?", name.end)
        position = realm.end() if realm else name.end
        if position >= end:
            return names
    return []


def _possessed(passage: Passage, gender: Gender | None) -> Iterator[Statement]:
    """Read `His father Philip`."""
    for found in passage.find_all(POSSESSED):
        property = _property(passage, found["kin"], INVERSE)
        if not (property and gender and found[gender] and passage.match(r"(?:@definite )?@capital", found.end())):
            continue
        name = person_name(passage, found.end())
        if not name or name.text.lower() in passage.name.lower():
            continue
        is_other_subject = passage.search(r"\b@relative [^,;.]*$", max(0, found.start() - CLAUSE_REACH), found.start())
        # In English, a name after a comma that no comma closes is the subject of a new clause.
        is_set_off = found[0].endswith(", ") and found["kin"].islower()
        opens_clause = is_set_off and passage.match(r" (?!@genitive )\w", name.end)
        if not (is_other_subject or opens_clause):
            yield passage.state(property, name.text, found.start(), name.end)


def _after_verb(passage: Passage, definition: Definition, gender: Gender | None) -> Iterator[Statement]:
    """Read `he married Tatia`, `studied under Rubens` and `mit Ludwig XIII. vermählt`."""
    for verb in [*passage.find_all(VERB), *passage.find_all(MARRIED_LAST)]:
        clauses = list(passage.clauses(0, verb.end()))
        start = next(clause.start for clause in clauses if clause.sentence == clauses[-1].sentence)
        subject = last_subject(passage, definition, start, verb.end())
        is_implied = clauses[-1].sentence <= definition.sentence or opens_with_name(passage, start)
        is_own = subject.lastgroup == gender if subject else is_implied
        if is_own:
            property = verb.lastgroup or "spouse_of"
            names = list(_listed_names(passage, verb.end(), property))
            for name in names[:1] if property == "spouse_of" else names:
                yield passage.state(property, name.text, verb.start() + 1, name.end)
