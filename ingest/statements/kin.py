"""Whose child, parent, spouse, sibling or pupil the subject is."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ingest.records import Gender, Statement
from ingest.statements.definition import DIGRESSION, Definition, Description, descriptions_in
from ingest.statements.names import PERSON_NAME, PLACE_NAME, Name, person_name
from ingest.statements.passage import WORD, WORD_END, Clause, Passage
from ingest.statements.subjects import is_said_of_subject

RELATIONS = {kind: f"{kind}_of" for kind in ("child", "parent", "spouse", "sibling", "pupil")}
"""The subject that is called by a noun of one of these kinds has this property."""
INVERSE = RELATIONS | {"parent": "child_of", "child": "parent_of", "teacher": "pupil_of"}
"""The subject has this property towards someone who is `his father`, `his son` and so on."""
MAX_NAMES = 8
OF = (
    rf"(?:(?!@function_word\b|@capital){WORD} )?@kin_of{WORD_END}"
    rf"|(?:@and (?i:@heir|@relation) )?(?:@kin_of{WORD_END}|(?=@capital))"
)
AND = (
    rf",? @and (?:@kin_of{WORD_END})?(?!@relation )"
    r"(?=(?:@name_article |@title |@possessive )?(?:@adjective_shape )?@capital)"
)
BEFORE_OTHER_PARENT = rf"(?:,? [^,;.]{{3,40}}?,?)??(?:{AND}|,? @by_mother )|,? @and @his_wife "
BEFORE_NEXT_NAME = rf"{AND}|, (?=(?:@capital[\w ]{{2,30}}, ){{0,8}}@capital[\w ]{{2,30}},? @and @capital)"
RELATION = r" (?:@child|@parent|@spouse|@sibling|@pupil)s?\b"
TWO_NAMES = r"@capital\S+ @and (?:@kin_of ?)?@capital"
ANY_RELATIVE = (
    r" (?:@kin|@child|@parent|@spouse|@sibling|@pupil|@teacher|(?<=\. )(?i:@child|@parent|@spouse|@sibling|@pupil))"
)
"""Most texts lack such a noun, which spares them all the searches that need one."""
RELATION_FIRST = r"\. (?=@capital)(?P<kin>(?i:@child|@parent|@spouse|@sibling|@pupil)) @kin_of"
PREDICATE = r"\b(?:@means|@became) (?:@before_predicate )*"
JOINED = r"\b@and (?:@before_predicate )*(?=(?:(?P<indefinite>@indefinite )|@definite )?$)"
NOUN_LAST = r"(?<=[^,;]) (?:@ordinal )?(?P<kin>@kin)(?=[,.;]| @and )"
CLAUSE_REACH = 60
POSSESSED = (
    r"\b(?i:(?P<male>@his)|(?P<female>@her)|(?P<either>@own)) (?:@ordinal |@adjective_shape )?"
    r"(?P<kin>@kin|@child|@sibling|@teacher)@ending?(?:, | (?:@means )?)"
)
OTHER_PARENT = r"\b@child @kin_of [^;]+ (?:@and|@by_mother) @his_wife$"
POSSESSED_AFTER_NAME = r", (?:(?P<male>@his)|(?P<female>@her)|(?P<either>@own)) (?:@ordinal )?(?P<kin>@kin)(?=[,.;])"
NAME_AFTER_PREPOSITION = rf"(?<=[a-z][ '’])(?P<name>{PERSON_NAME})$"
BEFORE_NAME = r"(?:@definite (?:@adjective_shape )?)?@capital"
VERB = r" (?:(?P<spouse_of>@married)|(?P<pupil_of>@studied_under)|(?P<parent_of>@bore)) "
VERB_LAST = r" (?:(?P<married>@married_last)|@bore_last)(?=[,.;]| @and )"
MARRIED_TO = r"\b(?i:@married_to) "
BORNE = r"\b@she_subject (?:@before_predicate )*"
NAME_TO_VERB = 130
GENITIVE = r"['’]s\b|\b@genitive |\b@title |\b@ruler "


def read_kin(passage: Passage, definition: Definition, gender: Gender | None) -> Iterator[Statement]:
    has_relative = passage.search(ANY_RELATIVE)
    predicates = _predicates(passage, definition, gender) if has_relative else ()
    for description in [*own_descriptions(passage, definition.descriptions), *predicates]:
        yield from _after_noun(passage, description)
    if has_relative:
        yield from _name_before_noun(passage, definition, gender)
        yield from _possessed(passage, gender)
        yield from _before_possessed(passage, gender)
    yield from _after_verb(passage, definition, gender)
    yield from _before_verb(passage, definition, gender)


def own_descriptions(passage: Passage, descriptions: Iterable[Description]) -> list[Description]:
    """Leave out what describes a relative: `king of Troy` in `daughter of Priam, king of Troy`."""
    own: list[Description] = []
    relative: Description | None = None
    for description in descriptions:
        is_relation = passage.is_a("@relation", description.stem)
        follows = relative and _follows(passage, relative.clause, description)
        if relative and follows and not passage.take("@and|@means|@lead_in", description.clause.start):
            is_other_sex = {description.role, relative.role} == {"woman", "man"}
            is_relatives = is_other_sex or description.stem.lower() == relative.stem.lower()
            is_apposition = description.is_inflected or passage.is_a("@definite", description.article)
            # After "son of Saturn and Ops", a noun for a man cannot stand for the mother.
            is_own = description.role == relative.role == "man" and _names_parents(passage, relative)
            if is_relatives or ((is_apposition or not is_relation) and not is_own):
                relative = replace(relative, clause=description.clause) if is_relation else None
                continue
        own.append(description)
        names_somebody = is_relation and passage.search("@capital", description.noun.next, description.clause.end)
        relative = description if names_somebody else None
    return own


def _names_parents(passage: Passage, description: Description) -> bool:
    is_child = passage.is_a("@child", description.stem)
    return is_child and bool(passage.search(TWO_NAMES, description.noun.next, description.clause.end))


def _follows(passage: Passage, clause: Clause, description: Description) -> bool:
    is_next_clause = 0 < description.clause.start - clause.end <= 2 and passage.text[clause.end] == ","
    return is_next_clause and not description.is_coordinated


def _predicates(passage: Passage, definition: Definition, gender: Gender | None) -> Iterator[Description]:
    """Read `He was the son of ...`, `..., was a disciple of ...`, and a sentence that opens like `Veuve de ...`."""
    for noun in passage.find_all(RELATION):
        sentence = passage.sentence_up_to(noun.end())
        clause = sentence[-1]
        verbs = passage.find_all(PREDICATE, clause.start, noun.start() + 1)
        joined = passage.search(JOINED, clause.start, noun.start() + 1)
        goes_on = joined and joined.start() == clause.start and gender_of(passage, noun[0].strip()) == gender
        has_verb = verbs or (goes_on and passage.search(PREDICATE, sentence[0].start, clause.start))
        before = joined if joined and (has_verb or joined["indefinite"]) else verbs[-1] if verbs else None
        if before and is_said_of_subject(passage, definition, gender, before.end() - 1):
            yield from _with_appositions(passage, clause, before.end())
    for opener in passage.find_all(RELATION_FIRST):
        if gender_of(passage, opener["kin"]) in (gender, None):
            clause = passage.sentence_up_to(opener.end("kin"))[-1]
            yield from _with_appositions(passage, clause, opener.start("kin"))


def _with_appositions(passage: Passage, first: Clause, position: int) -> list[Description]:
    """Read on in `the son of Jupiter, brother of Diana, and father of Linus`, while the clauses describe somebody."""
    found = list(descriptions_in(passage, first, position))
    later = (one for one in passage.opening() if one.start > first.start and one.sentence == first.sentence)
    for clause in later if found else ():
        if not (described := list(descriptions_in(passage, clause, clause.start))):
            break
        found += described
    return own_descriptions(passage, found)


def gender_of(passage: Passage, noun: str) -> Gender | None:
    if passage.is_a("(?i:(?:.*-)?@woman)", noun):
        return "female"
    return "male" if passage.is_a("(?i:(?:.*-)?@man)", noun) else None


def _property(passage: Passage, noun: str, properties: dict[str, str]) -> str | None:
    return next((property for kind, property in properties.items() if passage.is_a(f"@{kind}", noun)), None)


def _after_noun(passage: Passage, description: Description) -> Iterator[Statement]:
    property = None if description.is_inflected else _property(passage, description.stem, RELATIONS)
    of = passage.match(OF, description.noun.next)
    # "One of the brothers Grimm" names no brother.
    if property and of and (of[0] or not description.is_member):
        for name in _listed_names(passage, of.end(), property):
            # "Gattin Robert Schumanns".
            is_genitive = not of[0] and passage.search("@bare_genitive$", of.end(), name.end) and name.text[-1] == "s"
            yield passage.state(property, name.text[:-1] if is_genitive else name.text, description.start, name.end)


def _listed_names(passage: Passage, position: int, property: str) -> Iterator[Name]:
    """Read `A, B and C`, and the mother in `son of A, king of X, by B`."""
    for _ in range(2 if property == "child_of" else MAX_NAMES):
        name = person_name(passage, position)
        if not name or passage.match(r"(?:, [^,]{3,30},| @particle \S+)? @kin[,.;]", name.end):
            return
        yield name
        joined = passage.match(BEFORE_OTHER_PARENT if property == "child_of" else BEFORE_NEXT_NAME, name.end)
        if not joined or passage.search(r"\b(?:@relation|@relative|@means|@born)\b(?! $)", *joined.span()):
            return
        position = joined.end()


def _name_before_noun(passage: Passage, definition: Definition, gender: Gender | None) -> Iterator[Statement]:
    """Read a genitive that comes first: `Belisar's Gemahlin`, `Er war des Anchises und der Aphrodite Sohn`."""
    for noun in passage.find_all(NOUN_LAST):
        clause = passage.sentence_up_to(noun.end())[-1]
        property = _property(passage, noun["kin"], RELATIONS)
        if not property or gender_of(passage, noun["kin"]) != (gender or gender_of(passage, noun["kin"])):
            continue
        verbs = passage.find_all(PREDICATE, clause.start, noun.start())
        if verbs:
            is_own = is_said_of_subject(passage, definition, gender, verbs[-1].end() - 1)
        else:
            is_own = clause.sentence <= definition.sentence and not passage.search(DIGRESSION, 0, clause.start)
        start = verbs[-1].end() if verbs else passage.skip("@and|@lead_in", max(clause.start, definition.start))
        if is_own and (verbs or passage.search(GENITIVE, start, noun.start())):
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
        if not (property and gender and (found[gender] or found["either"]) and passage.match(BEFORE_NAME, found.end())):
            continue
        name = person_name(passage, found.end())
        if not name or name.text.lower() in passage.name.lower():
            continue
        is_other_subject = passage.search(r"\b@relative [^,;.]*$", max(0, found.start() - CLAUSE_REACH), found.start())
        # In English, a name after a comma that no comma closes is the subject of a new clause.
        is_set_off = found[0].endswith(", ") and found["kin"].islower()
        opens_clause = is_set_off and passage.match(r" (?!@genitive )\w", name.end)
        follows_name = found["either"] and passage.search(
            r"@capital\w+, $", found.start() - CLAUSE_REACH, found.start()
        )
        is_other_parent = passage.search(OTHER_PARENT, max(0, found.start() - CLAUSE_REACH), found.end("kin"))
        if not (is_other_subject or opens_clause or follows_name or is_other_parent):
            yield passage.state(property, name.text, found.start(), name.end)


def _before_possessed(passage: Passage, gender: Gender | None) -> Iterator[Statement]:
    """Read `by Neptune, his father,`."""
    for found in passage.find_all(POSSESSED_AFTER_NAME):
        property = _property(passage, found["kin"], INVERSE)
        start = passage.search(NAME_AFTER_PREPOSITION, max(0, found.start() - CLAUSE_REACH), found.start())
        name = start and person_name(passage, start.start("name"))
        is_own = gender and (found[gender] or found["either"])
        if property and is_own and start and name and name.text.lower() not in passage.name.lower():
            yield passage.state(property, name.text, start.start("name"), found.end())


def _after_verb(passage: Passage, definition: Definition, gender: Gender | None) -> Iterator[Statement]:
    """Read `he married Tatia`, `studied under Rubens` and `mit Ludwig XIII. vermählt`."""
    for verb in passage.find_all(VERB):
        if verb.lastgroup and is_said_of_subject(passage, definition, gender, verb.end() - 1):
            names = list(_listed_names(passage, verb.end(), verb.lastgroup))
            for name in names[:1] if verb.lastgroup == "spouse_of" else names:
                yield passage.state(verb.lastgroup, name.text, verb.start() + 1, name.end)


def _before_verb(passage: Passage, definition: Definition, gender: Gender | None) -> Iterator[Statement]:
    """Read the names before a verb that closes its clause: `mit Ludwig XIII. vermählt`, `dem sie den Nero gebar`."""
    for verb in passage.find_all(VERB_LAST):
        sentence = passage.sentence_up_to(verb.end())
        property = "spouse_of" if verb["married"] else "parent_of"
        cues = passage.find_all(MARRIED_TO if verb["married"] else BORNE, sentence[0].start, verb.start() + 1)
        for cue in cues if verb["married"] else cues[-1:]:
            is_near = verb.start() - cue.end() < NAME_TO_VERB
            if is_near and is_said_of_subject(passage, definition, gender, cue.end() - 1):
                names = list(_listed_names(passage, cue.end(), property))
                for name in names[:1] if verb["married"] else names:
                    yield passage.state(property, name.text, cue.start(), verb.end())
