"""The noun phrases that say what the subject is: `a celebrated painter and engraver, son of ...`."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ingest.statements.passage import WORD, WORD_END, Clause, Passage, Word
from ingest.statements.words import PERSONS, PLACES, Role, has_noun_shape, is_common, look_up

MAX_PREAMBLE = 110
"""No more than this many characters of names and labels stand before a definition, not counting brackets."""
MAX_SENTENCE = 2
MAX_LENGTH = 500
MAX_FILED = 30
MAX_ASIDE_WORDS = 4
"""After a longer clause that describes nothing, a noun stands for something else than the subject."""
NAME_AND_VERB = (
    r"(?!@indefinite )(?P<name>(?:(?!@relative )[^ ,;()]++ ){0,9}?)"
    r"(?:(?P<defines>@defines)|@means)(?:,? |$)(?!@born )"
)
NAME_BEFORE_BRACKET = r"@capital[^,;()]{0,80}\((?:[^()]|\([^()]*\))*+\),? @means "
DIGRESSION = r" (?:@relative|@digression)\b"
STAYS_ON_SUBJECT = r"\b(?:@born|@died|@located_in|@on_water|@native_of)(?!\w)"
ATTRIBUTES = rf"(?:(?:@attribute){WORD_END}){{0,8}}+"
NOUN_PHRASE = (
    rf"(?:@lead_in{WORD_END}){{0,4}}+(?P<member>@one_of{WORD_END})?"
    rf"(?P<article>(?i:@determiner){WORD_END})?(?P<attributes>{ATTRIBUTES})(?!(?i:@function_word|@means)(?![\w.-]))"
)
CONJUNCTION = r" (?:@and|@or) | (?P<relative>@relative|@digression)\b"
APPOSITION = r"@genitive ?@capital\w+ @indefinite "
APPOSED = r"\w, @article "
OTHER_PERSON = r" @before_person (?:@capital\S+ ){0,2}@capital\S+, $"
BORN = r"(?<!\w)@born(?!\w)"
OTHER_NAME = (
    r"(?!@determiner )(?:@or|@alias|@language) (?!(?i:@indefinite|@kin) )"
    r"[^,;.]*?@capital[^ ,;]*(?: @called_after)?(?:[,;]| ?\()|(?=@capital)(?i:@particle) [^,;.]* @called_after,"
)
"""This clause gives another name, which may look like a noun: `also called the Stagirite`."""
NOUN_AND = rf"{NOUN_PHRASE}{WORD} (?:@and|@or) |@born"
FILED = r"(?: ?@genitive[^()]{0,15})? ?\)"
NEXT_NOUN = rf"(?:(?!@function_word\b){WORD} ){{0,2}}?(?:@and|@or) $"


class Description(Struct, frozen=True, gc=False):
    """A noun phrase that stands for the subject."""

    noun: Word
    role: Role | None
    stem: str
    start: int
    article: str
    attributes: str
    clause: Clause
    is_member: bool
    """It has the form `one of the islands`."""
    is_coordinated: bool
    """It follows another noun and an `and`."""
    is_name: bool
    """It is not listed, and has a capital that common nouns lack: `the Aras`."""
    is_remote: bool = False
    """Other nouns stand between it and the first description, so it may describe one of those."""

    @property
    def is_inflected(self) -> bool:
        return self.stem != self.noun.text and not self.is_member

    @property
    def is_bare(self) -> bool:
        """Tell whether the noun is a clause by itself, and so may be a name or a translation."""
        return (self.clause.start, self.clause.end) == (self.noun.start, self.noun.end)


class Definition(Struct, frozen=True):
    start: int
    """The text after the headword begins here."""
    descriptions: tuple[Description, ...]
    sentence: int
    """This is the number of the sentence that they stand in."""
    is_of_word: bool
    """A verb such as `denotes` shows that a word is explained, and no individual."""
    main: Description | None
    """This description tells what kind of thing the subject is."""


def _definition(start: int, descriptions: list[Description], sentence: int, is_of_word: bool) -> Definition:
    return Definition(start, tuple(descriptions), sentence, is_of_word, min(descriptions, key=_doubt, default=None))


def _doubt(description: Description) -> int:
    if description.role is None:
        return 1 if description.article and not description.is_name else 2
    is_unsure = (description.is_bare and not description.clause.is_bracketed) or description.is_remote
    return 1 if is_unsure else 0


def read_definition(passage: Passage, start: int = 0, is_of_word: bool = False) -> Definition:
    """Pass over names and labels, then read the clauses that describe the subject, until one does something else."""
    found: list[Description] = []
    clauses = passage.clauses(start, start + MAX_LENGTH)
    passed = 0
    for clause in clauses:
        if clause.is_bracketed:
            found += _in_bracket(passage, clause)
            continue
        if passed > MAX_PREAMBLE or clause.sentence > MAX_SENTENCE or _is_digression(passage, clause):
            break
        if clause.start == start and passage.match(NAME_BEFORE_BRACKET, start):
            continue
        verb = _verb(passage, clause)
        if not verb and _gives_other_name(passage, clause):
            continue
        described = _described(passage, clause, verb)
        if clause.sentence and described and not verb and _is_subject_of_verb(passage, described[0]):
            break
        found += described
        is_defining = any(one.role or one.article for one in described if not one.is_bare)
        if verb or is_defining or passage.take("@born", clause.start):
            found += _further_descriptions(passage, clause, clauses, is_defining)
            is_synonym = not any(one.article for one in described) and passage.match(", @defines ", clause.end)
            is_explained = verb["defines"] if verb else is_synonym
            return _definition(start, found, clause.sentence, is_of_word or bool(is_explained))
        if not described and _is_long(passage, clause) and (clause.sentence or _leads_to_other(passage, clause)):
            break
        passed += clause.end - clause.start
    return _definition(start, found, found[0].clause.sentence if found else 0, is_of_word)


def _further_descriptions(
    passage: Passage, first: Clause, clauses: Iterator[Clause], is_described: bool
) -> Iterator[Description]:
    """Read on in the defining sentence. After `born at Aix`, `a city of Provence` is not the subject."""
    last, is_born = first, False
    for clause in clauses:
        if clause.sentence > first.sentence or passage.search(DIGRESSION, last.start, last.end):
            return
        if clause.is_bracketed:
            continue
        if _is_digression(passage, clause):
            return
        verb = passage.take("(?:@and )?@means", clause.start)
        described = list(descriptions_in(passage, clause, verb or clause.start))
        stays = described or passage.search(STAYS_ON_SUBJECT, clause.start, clause.end)
        if not stays and _is_long(passage, clause):
            return
        if described and not _describes_other(passage, last, described[0]):
            is_born = is_born or bool(passage.search(BORN, first.start, clause.start))
            is_apposition = is_described and not verb and passage.match(APPOSED, last.end - 1)
            follows_name = is_apposition and _ends_in_name(passage, last)
            kept = (one for one in described if not (is_born and one.role in PLACES))
            yield from (replace(one, is_remote=True) if follows_name else one for one in kept)
        last = clause


def _describes_other(passage: Passage, previous: Clause, description: Description) -> bool:
    """Tell `countess` in `founded by Louisa Torelli, countess of Guastalla`, which belongs to the name before it."""
    if description.role not in PERSONS or passage.take("@and|@means|@lead_in", description.clause.start):
        return False
    return bool(passage.search(OTHER_PERSON, previous.start - 1, description.clause.start))


def _ends_in_name(passage: Passage, clause: Clause) -> bool:
    word = passage.word_before(clause.end)
    return word[:1].isupper() and not (has_noun_shape(word, passage.language) or is_common(word, passage.language))


def _is_subject_of_verb(passage: Passage, description: Description) -> bool:
    """Tell `The author has taken pains` from `The son of Nun`."""
    is_completed = passage.match(
        "@genitive|@located_in |@on_water |@any |@capital|@and |@relative |[^\\w]|$", description.noun.next
    )
    return passage.is_a("@definite|@elision", description.article) and not is_completed


def _gives_other_name(passage: Passage, clause: Clause) -> bool:
    """Tell `griech. Hellas` from `griech. Philosoph`."""
    if not passage.match(OTHER_NAME, clause.start):
        return False
    described = description_at(passage, clause, clause.start) if passage.take("@nationality", clause.start) else None
    return not (described and described.role and described.attributes)


def _leads_to_other(passage: Passage, clause: Clause) -> bool:
    """Tell whether the next clause describes somebody else: `a dyke cast up by Offa, a Saxon king`."""
    is_introduced = passage.take("@indefinite", clause.start)
    return bool(is_introduced and passage.search(OTHER_PERSON, clause.start, clause.end + len(", ")))


def _is_long(passage: Passage, clause: Clause) -> bool:
    return passage.text.count(" ", clause.start, clause.end) >= MAX_ASIDE_WORDS


def _is_digression(passage: Passage, clause: Clause) -> bool:
    """Tell whether a clause opens like `which` or `bounded`. In German, an article looks like a relative pronoun."""
    return bool(passage.take("@relative|@digression", clause.start)) and not (
        passage.take("@determiner", clause.start) and description_at(passage, clause, clause.start)
    )


def _verb(passage: Passage, clause: Clause) -> re.Match[str] | None:
    """Find the verb in `Ulm is a town`. After the first sentence, it must follow the subject's name or a pronoun."""
    verb = passage.match(NAME_AND_VERB, clause.start)
    if verb and verb.end("name") > clause.end:
        return None
    if verb and clause.sentence and verb["name"]:
        is_own = passage.take("@pronoun|@he_subject|@she_subject", clause.start) or passage.name in verb["name"]
        return verb if is_own else None
    return verb


def _described(passage: Passage, clause: Clause, verb: re.Match[str] | None) -> list[Description]:
    if not verb:
        return list(descriptions_in(passage, clause, clause.start))
    before = description_at(passage, clause, clause.start) if verb["name"] else None
    is_relative = before and passage.is_a("@relation", before.stem) and passage.take("@genitive", before.noun.next)
    return [*([before] if before and is_relative else []), *descriptions_in(passage, clause, verb.end())]


def descriptions_in(passage: Passage, clause: Clause, position: int) -> Iterator[Description]:
    """Read the noun phrase at a position, and those that `and` joins to it."""
    last = description_at(passage, clause, position)
    if last:
        yield last
    conjunctions = passage.find_all(CONJUNCTION, position, clause.end)
    if not last and not (conjunctions and passage.match(NOUN_AND, position)):
        return
    if last and last.role == "place" and passage.is_a("@compound", last.noun.text):
        second = description_at(passage, clause, last.noun.next)
        yield from [second] if second and second.role == "place" else []
    for conjunction in conjunctions:
        if conjunction["relative"] or passage.search(APPOSITION, position, conjunction.start()):
            return
        verb = passage.take("@means", conjunction.end())
        further = description_at(passage, clause, verb or conjunction.end())
        adjoins = not last or bool(_only_adjectives(passage, last.noun.next, conjunction.end()))
        if further and last and further.noun == last.noun:
            continue
        if further and (adjoins or further.role):
            last = replace(further, is_coordinated=True, is_remote=not adjoins)
            yield last


def description_at(passage: Passage, clause: Clause, position: int) -> Description | None:
    phrase = passage.match(NOUN_PHRASE, position)
    noun = phrase and phrase.end() < clause.end and passage.word(phrase.end())
    if not (phrase and noun):
        return None
    if passage.take("@called_after", noun.next):
        return None
    role, stem = look_up(noun.text, passage.language)
    is_introduced = phrase["article"] or phrase["member"]
    if not is_introduced and passage.is_a("@oblique", phrase["attributes"]):
        return None
    if role is None and not _may_be_noun(passage, noun.text, bool(is_introduced), phrase["attributes"]):
        return None
    if role and noun.text[0].isupper() and _opens_name(passage, noun, role, bool(is_introduced)):
        return None
    if role == "figure" and not is_introduced and passage.take("@governs_noun", noun.next):
        return None
    if role and not phrase["member"] and _closes_name(passage, noun, role, phrase["article"], phrase["attributes"]):
        return None
    start = phrase.start("member") if phrase["member"] else phrase.start("attributes") - len(phrase["article"] or "")
    article = (phrase["article"] or "").strip()
    is_member = bool(phrase["member"])
    is_name = not (role or has_noun_shape(noun.text, passage.language) or passage.is_a("@indefinite", article))
    return Description(noun, role, stem, start, article, phrase["attributes"], clause, is_member, False, is_name)


def _opens_name(passage: Passage, noun: Word, role: Role, is_introduced: bool) -> bool:
    """Tell `Lake Erie`, `König Philipp` and the `V.` of a reference from `Kreis Düren` and `Tochter Philipps`."""
    if passage.is_a("@see", noun.text):
        return True
    if not passage.match(r"(?!@determiner )@capital[^\W\d]", noun.next):
        return False
    if not has_noun_shape(noun.text, passage.language):
        return not passage.is_a("@relation", noun.text)
    return role in PERSONS and not is_introduced and not passage.is_a("@relation", noun.text)


def _closes_name(passage: Passage, noun: Word, role: Role, article: str | None, attributes: str) -> bool:
    """Tell `Cole County`, and the `God` of a name's meaning, from nouns that are printed with a capital."""
    if not noun.text[0].isupper() or has_noun_shape(noun.text, passage.language):
        return False
    if role == "figure":
        return not article
    follows_name = attributes.rstrip().rpartition(" ")[2][:1].isupper()
    return role in PLACES and follows_name and not passage.is_a("@indefinite ", article or "")


def _may_be_noun(passage: Passage, word: str, is_introduced: bool, attributes: str) -> bool:
    if passage.is_a("@no_noun|@born|@died|@modifier|@see|@grammar", word) or len(word) < 3:
        return False
    if word[0].isupper():
        if passage.is_a("@national" if attributes[:1].islower() else "@national_alone", word):
            return True
        has_adjective = attributes[:1].islower() and has_noun_shape(word, passage.language)
        return (is_introduced or has_adjective) and not passage.is_a("@month", word)
    return has_noun_shape(word, passage.language)


def _only_adjectives(passage: Passage, start: int, end: int) -> bool:
    between = passage.search(NEXT_NOUN, start, end)
    return bool(between and between.start() == start)


def _in_bracket(passage: Passage, clause: Clause) -> list[Description]:
    """Read what was moved behind the headword for filing: `Auge (vallée d')`."""
    if passage.text[clause.start - 1] != "(" or clause.end - clause.start >= MAX_FILED:
        return []
    word = passage.word(clause.start)
    if word and word.text[0].isupper() and not has_noun_shape(word.text, passage.language):
        return []
    described = description_at(passage, clause, clause.start)
    if not (described and described.role == "place" and has_noun_shape(described.noun.text, passage.language)):
        return []
    return [described] if passage.match(FILED, described.noun.end) else []
