"""The name of a place or a person, read from the words after a preposition."""

from msgspec import Struct

from ingest.statements.definition import Description
from ingest.statements.passage import Passage, Word
from ingest.statements.words import PERSONS, PLACES, has_noun_shape, is_common, look_up
from ingest.text.names import REGNAL_NUMBER, is_forename

MAX_WORDS_BEFORE = 9
NAME_REACH = 80
NEXT_CLAUSE = 25
MAX_PLAIN_NOUN = 7
"""A longer word that ends like a noun for places may be a name, as `Erzgebirge` is."""
CAPITALISED = r"(?!(?i:@function_word|@pronoun)(?![\w'’-]))@capital[^\W\d_]++(?:[-'’][^\W\d_]++)*+"
SAINT = r"(?:@saint\.?[ -])?"
PLACE_NAME = (
    rf"{SAINT}{CAPITALISED}(?:(?: @name_joiner)? (?!@month(?!\w)){CAPITALISED}){{0,3}}+(?: @name_tail(?![\w-]))?"
)
PERSON_NAME = (
    rf"(?:@capital\. ){{0,3}}(?!{REGNAL_NUMBER}){CAPITALISED}"
    rf"(?:(?: @surname_particle)?[ '’](?!{REGNAL_NUMBER}|(?i:@rank|@kin)\b|@month,? \d){CAPITALISED}){{0,4}}+"
    rf"(?: {REGNAL_NUMBER}| @epithet)?"
)
APPOSED_NAME = rf", (?:(?:@adjective_shape|\w+@ending) (?i:@ruler) )?(?={PERSON_NAME}(?:[,.;]|(?<=\.) ))"
SURELY_NAME = rf"{CAPITALISED}(?:(?<=['’]s)| {REGNAL_NUMBER})"
HOUSE = rf" @house {CAPITALISED}"
NAMED_BY_ADJECTIVE = r"@named_by_adjective(?![\w-]| @capital)"
NAMESAKE = r"@namesake (?:@nationality )?(?P<noun>@capital[\w.]+)"
SECOND_NAME = rf" @and (?:@definite )?{CAPITALISED}(?=[,.;]| @and | @located_in )"
HEADED_NAME = rf"@name_head @genitive (?:@definite )?{PLACE_NAME}"
BEFORE_BARE_NAME = r" (?:@place_cue|@near) (?=@capital)"


class Name(Struct, frozen=True, gc=False):
    text: str
    end: int
    nouns: tuple[str, ...] = ()
    """These stand before it: `bank` and `river` in `the left bank of the river Po`."""


def mentions_name(passage: Passage, description: Description) -> bool:
    """Tell whether a name stands in or just after a description. In German, a capital letter cannot tell."""
    clause = description.clause
    end = min(clause.end + NEXT_CLAUSE, description.noun.end + NAME_REACH)
    words = passage.find_all(r"(?<=[\w,][ '’])@capital[^\W\d]+", description.start, end)
    language = passage.language
    if any(not (has_noun_shape(word[0], language) or is_common(word[0], language)) for word in words):
        return True
    cues = passage.find_all(BEFORE_BARE_NAME, description.start, description.noun.end + 2 * NAME_REACH)
    return description.role in PLACES and any(place_name(passage, cue.end()) for cue in cues)


def place_name(passage: Passage, position: int) -> Name | None:
    """Read `the late province of Hainault`. An unlisted noun, as in `the reign of Anne`, shows that it is no place."""
    nouns: list[Word] = []
    start = position
    is_governed = is_indefinite = False
    position = passage.take("@side_of|@same_noun", position) or position
    for _ in range(MAX_WORDS_BEFORE):
        if nouns and passage.name and (end := passage.take("@same_name", position)):
            return Name(passage.name, end, _stems(passage, nouns))
        if is_governed and (end := passage.take("@genitive|@named", position)):
            position, is_governed, is_indefinite = end, False, False
            continue
        word = passage.word(position)
        if word is None:
            return None
        if passage.name and (found := passage.match(NAMESAKE, position)):
            return Name(passage.name, found.end(), (look_up(found["noun"], passage.language).stem,))
        if found := passage.match(NAMED_BY_ADJECTIVE, position):
            return Name(found[0], found.end(), (*_stems(passage, nouns), found[0].rpartition(" ")[2]))
        if word.text[0].islower() and passage.is_a("@determiner", word.text):
            is_indefinite = passage.is_a("@any", word.text)
        elif _is_place_noun(passage, word):
            nouns.append(word)
            is_governed = True
        elif word.text[0].isupper() and not _is_adjective(passage, word):
            return None if is_indefinite else _place(passage, word, nouns, has_article=position > start)
        elif (
            word.text[0].isdigit()
            or passage.is_a("@function_word|@means", word.text)
            or (is_governed and nouns[-1].text[0].isupper() and not passage.take("@adjective_shape", position))
        ):
            return None
        position = word.next
    return None


def _is_place_noun(passage: Passage, word: Word) -> bool:
    noun = look_up(word.text, passage.language)
    if not has_noun_shape(word.text, passage.language):
        is_district = passage.is_a("@district|@water|@part|@land", word.text) and passage.take("@genitive", word.next)
        return bool(is_district) or (passage.is_a("@part", word.text) and word.text.endswith("."))
    governs = word.text[0].islower() or passage.match("@capital|@genitive|@same_name", word.next)
    return bool(noun.role in PLACES and governs) or passage.is_a("@part|@bank", noun.stem)


def _is_adjective(passage: Passage, word: Word) -> bool:
    """Tell `Roman` in `the Roman empire` from a name."""
    if not passage.is_a("@nationality|@official", word.text):
        return False
    following = passage.word(word.next)
    if not following or passage.take("@name_tail", word.next) or not _is_place_noun(passage, following):
        return False
    return not passage.take("@located_in", following.next)


def _place(passage: Passage, first: Word, nouns: list[Word], has_article: bool) -> Name | None:
    """Read the name itself. After an article, a German noun for places is none, though it has a capital."""
    found, language = passage.match(f"{HEADED_NAME}|{PLACE_NAME}", first.start), passage.language
    may_be_noun = has_noun_shape(first.text, language)
    if not found:
        return None
    is_district = nouns and nouns[-1].next == first.start and passage.is_a("@district", nouns[-1].text)
    if not is_district and is_common(first.text if may_be_noun else found[0], language):
        return None
    if may_be_noun and has_article and not nouns and passage.take(" @complement", found.end()):
        return None
    if not nouns and passage.is_a("@people", found[0]) and passage.is_a("@definite", passage.word_before(first.start)):
        return None
    noun = look_up(first.text, language)
    if may_be_noun and has_article and not nouns and noun.role in PLACES and len(noun.stem) <= MAX_PLAIN_NOUN:
        return None
    is_in_name = nouns and passage.is_a("@named_by", nouns[-1].text) and _adjoins(passage, nouns[-1], first)
    start = nouns[-1].start if is_in_name else first.start
    if nouns and passage.is_a("@district", nouns[-1].text):
        adjective = passage.search(r"\b@name_adjective $", nouns[-1].end, start)
        start = adjective.start() if adjective else start
    second = nouns and passage.is_a("@twin_named", nouns[-1].text) and passage.match(SECOND_NAME, found.end())
    end = (second or found).end()
    is_genitive = passage.is_a("@genitive_article", passage.word_before(start))
    ending = passage.search("@bare_genitive$" if is_genitive else "@genitive_ending$", start, end)
    return Name(passage.text[start : ending.start() if ending else end], end, _stems(passage, nouns))


def _adjoins(passage: Passage, noun: Word, name: Word) -> bool:
    return passage.skip("@genitive|@definite|@determiner", noun.next) >= name.start


def _stems(passage: Passage, words: list[Word]) -> tuple[str, ...]:
    return tuple(look_up(word.text, passage.language).stem for word in words)


def person_name(passage: Passage, position: int) -> Name | None:
    """Read `the celebrated Pope Alexander VI.`, and give the name without titles or a genitive ending."""
    has_title, needs_title = False, False
    for _ in range(MAX_WORDS_BEFORE):
        if has_title and (apposed := passage.match(APPOSED_NAME, position)):
            return _apposed(passage, apposed.end())
        word = passage.word(position)
        if word is None or passage.is_a("@any", word.text):
            return None
        if has_title and passage.take("@particle|@genitive", position):
            return _after_realm(passage, position)
        if passage.is_a("@determiner|@possessive", word.text):
            needs_title = not passage.is_a("@name_article", word.text)
        elif _is_title(passage, word):
            has_title = True
        elif word.text[0].isupper():
            is_name = has_title or not needs_title or passage.match(SURELY_NAME, position)
            return _person(passage, position, has_title) if is_name else None
        elif (
            has_title
            or passage.is_a("@function_word|@means", word.text)
            or (word.text[0].isdigit() and not passage.take("@adjective_shape", word.next))
        ):
            return None
        else:
            # After an adjective, a capital shows a name only where common nouns have none.
            is_famed = passage.is_a("@renowned\\w*", word.text)
            needs_title = not is_famed and has_noun_shape(word.text.title(), passage.language)
        position = word.next
    return None


def _is_title(passage: Passage, word: Word) -> bool:
    is_listed = look_up(word.text, passage.language).role in (*PERSONS, "figure")
    if passage.is_a("@title|@saint", word.text) or (is_listed and passage.match(rf"\w|{APPOSED_NAME}", word.next)):
        return True
    # In "des Finanziers Permon", the article shows a noun that is not listed.
    is_calling = passage.is_a("@occupation@ending?", word.text) and passage.match("@capital", word.next)
    is_introduced = passage.is_a("@determiner|@adjective_shape", passage.word_before(word.start))
    return bool(is_calling and is_introduced) and not is_forename(word.text, passage.language)


def _after_realm(passage: Passage, position: int) -> Name | None:
    """Read the name in `des Königs von Kalydon, Oeneus,` and in `du roi de France Robert`."""
    realm = passage.match(rf"\S+ {PLACE_NAME}{APPOSED_NAME}", position)
    if realm:
        return _apposed(passage, realm.end())
    realm = passage.match(rf"@particle ?{CAPITALISED} (?=({CAPITALISED})( {REGNAL_NUMBER})?)", position)
    is_name = realm and (realm[2] or is_forename(realm[1], passage.language))
    return _apposed(passage, realm.end()) if realm and is_name else None


def _apposed(passage: Passage, position: int) -> Name | None:
    name = _person(passage, position)
    return name if name and not look_up(name.text, passage.language).role else None


def _person(passage: Passage, position: int, has_title: bool = False) -> Name | None:
    found = passage.match(PERSON_NAME, position)
    if not found:
        return None
    follows_title = has_title and look_up(passage.word_before(position), passage.language).role
    if is_common(found[0], passage.language) and not follows_title:
        return None
    name = " ".join(_nominative(word, passage.language) for word in found[0].split(" "))
    # Without a title or a number, "von Bourbon" is what tells one Anton from another.
    house = None if has_title or " " in name else passage.match(HOUSE, found.end())
    return Name(name + house[0], house.end()) if house else Name(name, found.end())


def _nominative(word: str, language: str) -> str:
    if word.endswith(("'s", "’s")):
        return word[:-2]
    is_genitive = word.endswith("s") and is_forename(word[:-1], language) and not is_forename(word, language)
    return word[:-1] if is_genitive else word
