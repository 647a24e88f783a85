"""When and where the subject was born and died. The births and deaths of other people are passed over."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ingest.records import Gender, Statement
from ingest.statements.definition import Definition
from ingest.statements.names import Name, place_name
from ingest.statements.passage import OPENING, WORD_END, Clause, Passage
from ingest.statements.subjects import SUBJECTS, is_own_name, is_said_of_subject
from ingest.statements.words import PERSONS
from ingest.text.dates import YearMention, find_years

MIN_AGE, MAX_AGE = 10, 110
MAX_REIGN = 40
"""After the title of a ruler, a shorter span of years is taken for the reign."""
ADVERBIALS_REACH = 160
SAME_PLACE_REACH = 40
BIRTH_SENTENCES = 4
SOMEBODY_ELSE = r"\b(?:@relative|@possessive)\b"
RELATIVE = r"\b@relation@ending?\b"
CUE = r"(?:(?P<born>@born)|(?P<died>@died))(?!\w)"
VERB_LAST = r"(?:@born_after|@died_after)(?: (?:@means|@auxiliary))?(?:[,;.)]| @and |$)"
ADVERBIALS_END = (
    r";| (?:@relative|@and|@born|@died|@life_detail)(?![\w'’.])|, (?!@filler |@about |@near |@indefinite |@capital|\d)"
)
PREDICATE_END = r";| (?:@who|@and (?:@means|@verb|\w+ed)|@born|@died|@life_detail)(?![\w'’])"
DATING = r"(?:, |\) |\b@year_word |@month,? )(?:(?:@filler|@about|@month|\d\d?\w*\.?) )*$"
BIRTHPLACE = rf"(?<![\w-])@birthplace{WORD_END}"
NATIVE = rf"(?:^|, |\b@means |\b@and )(?P<cue>@native_of){WORD_END}"
EARLIER_PREDICATE = r" (?:@and(?= [a-z\d]+ \w)(?! @adjective_shape @capital)|@born|@died) "
ERA_REACH = 30
AUXILIARIES = r"(?:(?:@auxiliary|@means) )*$"
ERA = r"\??(?: ?(?:@before_christ|@after_christ))?"
SPAN = (
    rf"(?:^|[(\[;,] ?)(?:@about ?)?(?:\d\d?(?:\.|er)? )?(?:(?P<month>@month) (?:\d\d?, )?)?\d{{1,4}}{ERA}"
    r"(?:,? @filler [^()\d–]{1,50}?)? ?[-–—] ?"
    rf"(?:@about ?)?(?:(?:\d\d?(?:\.|er)? )?@month (?:\d\d?, )?)?\d{{1,4}}{ERA}"
)
BEFORE_VERB = r"\),? @means @article "
YEAR_AND_DASH = re.compile(r"\d[^-–—()]{0,65}+[-–—]")
"""Few texts have this, which spares the others the slower search for a span."""
ONLY_NAMES = r"(?:[ ,;\"„“”]|(?:@capital[\w'’.-]*+|@particle|@definite)(?!\w)|\([^()]*\)|\[[^\]]*\])*+(?:[(\[]|$)"


class Event(NamedTuple):
    """A birth or a death, with the stretch of text that tells it."""

    start: int
    end: int
    year: YearMention | None = None
    place: Name | None = None


def read_life(passage: Passage, definition: Definition, gender: Gender | None, is_person: bool) -> Iterator[Statement]:
    """Read the years and places. Only if the subject `is_person` can a bare span of years be a life."""
    births, deaths = _events(passage, definition, gender, is_person)
    is_born = any(birth.year or birth.place for birth in births)
    min_age = MAX_REIGN if not births and gender != "female" and _may_give_reign(passage, definition) else 2 * MIN_AGE
    if span := _life_span(passage, definition, births, is_person or is_born, min_age):
        births.append(span[0])
        deaths.append(span[1])
    born = next((birth for birth in births if birth.year), None)
    lives = ((death, _years_of_life(born, death)) for death in deaths)
    died, years = next(((death, years) for death, years in lives if years), (None, None))
    if born and born.year:
        yield passage.state("born", years[0] if years and years[0] else born.year.number, born.start, born.end)
    if died and years:
        yield passage.state("died", years[1], died.start, died.end)
    birthplace = next((event for event in [*births, *_origins(passage, definition)] if event.place), None)
    if birthplace and birthplace.place:
        yield passage.state("born_in", birthplace.place.text, birthplace.start, birthplace.end)
    for death in deaths:
        if (death == died or not death.year) and (place := death.place or _same_place(passage, birthplace, death)):
            yield passage.state("died_in", place.text, death.start, death.end)
            break


def _may_give_reign(passage: Passage, definition: Definition) -> bool:
    """Tell whether the subject is a ruler whose reign is not dated in words, so that a span of years may be that."""
    rulers = [one for one in definition.descriptions if passage.is_a("@ruler", one.stem)]
    return bool(rulers) and not passage.search(r" @reigning\b", rulers[0].noun.end, rulers[-1].clause.end + ERA_REACH)


def _same_place(passage: Passage, birth: Event | None, death: Event) -> Name | None:
    """Read `gest. daselbst` as the place of birth, if that was named just before."""
    is_next = birth and death.start - birth.end < SAME_PLACE_REACH
    return birth.place if birth and is_next and passage.search(r" @same_place(?!\w)", death.start, death.end) else None


def _years_of_life(born: Event | None, died: Event) -> tuple[int | None, int] | None:
    """Give both years if one life can span them. In `geb. 356, gest. 323 v. Chr.` the era is given once for both."""
    if not died.year:
        return None
    if not (born and born.year):
        return None, died.year.number
    birth, death = born.year.number, died.year.number
    if death < 0 and not born.year.has_era:
        birth = -birth
    if birth < 0 and not died.year.has_era and birth + MAX_AGE < death:
        death = -death
    return (birth, death) if MIN_AGE <= death - birth <= MAX_AGE else None


def _events(
    passage: Passage, definition: Definition, gender: Gender | None, is_person: bool
) -> tuple[list[Event], list[Event]]:
    births: list[Event] = []
    deaths: list[Event] = []
    for cue in passage.find_words(CUE, 0, len(passage.text)):
        start, end = cue.span()
        is_birth = cue.lastgroup == "born"
        if is_birth and (start > OPENING or any(birth.year and birth.place for birth in births)):
            continue
        sentence = passage.sentence_up_to(end)
        if not sentence:
            continue
        is_first_birth = is_birth and is_person and not births
        is_own = _is_of_subject(passage, definition, gender, sentence, start, end)
        if is_own or (is_first_birth and _names_nobody_else(passage, sentence, start, end)):
            (births if is_birth else deaths).append(_event(passage, sentence, start, end))
    return births, deaths


def _names_nobody_else(passage: Passage, sentence: list[Clause], start: int, end: int) -> bool:
    """Tell whether a dated birth early in a biography stands near no relative or relative pronoun."""
    clause = sentence[-1]
    if clause.is_bracketed or clause.sentence > BIRTH_SENTENCES:
        return False
    if passage.search(SOMEBODY_ELSE, clause.start, start) or passage.search(RELATIVE, sentence[0].start, start):
        return False
    return bool(_event(passage, sentence, start, end).year)


def _is_of_subject(
    passage: Passage, definition: Definition, gender: Gender | None, sentence: list[Clause], start: int, end: int
) -> bool:
    """Find the grammatical subject of `born` or `died`: the nearest pronoun or name, or else that of the definition."""
    clause = sentence[-1]
    is_defining = clause.sentence <= definition.sentence
    if clause.is_bracketed:
        return is_defining and _is_own_bracket(passage, passage.text.rfind("(", 0, start + 1))
    if start == sentence[0].start:
        return True
    if start == clause.start and not is_defining and passage.take("@participle", start):
        return not passage.word_before(start)[:1].isupper()
    if (pronoun := passage.match(f" {SUBJECTS}", end)) and not passage.take("@possessive", end + 1):
        return not pronoun["other"] and gender in (None, pronoun.lastgroup)
    auxiliaries = passage.search(AUXILIARIES, clause.start, start)
    before = passage.text[clause.start : auxiliaries.start() if auxiliaries else start].split()
    if before and is_own_name(passage, before[-1]):
        return True
    if before and _is_other_name(passage, definition, before[-1]) and not passage.match(VERB_LAST, start):
        return False
    return is_said_of_subject(passage, definition, gender, start)


def _is_other_name(passage: Passage, definition: Definition, word: str) -> bool:
    is_own_noun = any(one.noun.text == word for one in definition.descriptions)
    return word[0].isupper() and not is_own_noun and not passage.is_a("@he_subject|@she_subject", word)


def _is_own_bracket(passage: Passage, bracket: int) -> bool:
    """Tell a bracket after the subject's name or description from one such as in `as Kant (d. 1804) says`."""
    closes_name = passage.match(r"\((?:[^()]|\([^()]*\))*+\),? @means ", bracket)
    return bool(closes_name) or passage.word_before(bracket)[:1].islower() or _follows_names(passage, bracket)


def _event(passage: Passage, sentence: list[Clause], start: int, end: int) -> Event:
    """Read the time and place after the verb or, where it closes its clause, before it."""
    if (first := _start_of_adverbials(passage, sentence, start)) is not None:
        start = first
        year = _year(passage, start, end)
    else:
        verb_end = end
        end = _end_of_adverbials(passage, sentence[-1], ADVERBIALS_END, verb_end)
        if passage.match(r"\S+ (?:@he_subject|@she_subject)\b", start):
            start = sentence[-1].start
        year = _year(passage, start, end) or _later_year(passage, sentence[-1], verb_end)
    prepositions = passage.find_all(BIRTHPLACE, start, end)
    near = passage.search(r" @near\b", start, end)
    places = (place_name(passage, found.end()) for found in prepositions if not near or found.start() < near.start())
    return Event(start, max(end, year.end) if year else end, year, next(filter(None, places), None))


def _start_of_adverbials(passage: Passage, sentence: list[Clause], verb: int) -> int | None:
    """Find where the time and place begin if they stand before the verb: `wurde 1770, von ..., geboren`."""
    clause = sentence[-1]
    if not passage.match(VERB_LAST, verb) or passage.match(r"(?i:@he_subject|@she_subject) \w+,", clause.start):
        return None
    is_dated = find_years(passage.text, passage.language, clause.start, verb)
    auxiliaries = [] if is_dated else passage.find_all(r"\b(?:@auxiliary|@means) ", sentence[0].start, verb)
    start = auxiliaries[-1].start() if auxiliaries else clause.start
    earlier = passage.find_all(EARLIER_PREDICATE, start, verb)
    return None if start == verb else earlier[-1].end() if earlier else start


def _end_of_adverbials(passage: Passage, clause: Clause, stops: str, verb_end: int) -> int:
    aside = passage.match(r" \([^()]*\)", verb_end)
    stop = passage.search(stops, aside.end() if aside else verb_end, verb_end + ADVERBIALS_REACH)
    end = stop.start() if stop else verb_end + ADVERBIALS_REACH
    if clause.is_bracketed and (closing := passage.text.find(")", verb_end, end)) >= 0:
        end = closing
    return max((one.end for one in passage.clauses(verb_end, end) if one.sentence == 0), default=verb_end)


def _year(passage: Passage, start: int, end: int) -> YearMention | None:
    """Take the first year of our era that is no bound of a span."""
    for year in find_years(passage.text, passage.language, start, end):
        is_of_other_era = passage.search("@other_era", max(0, year.start - ERA_REACH), year.end + ERA_REACH)
        if not _is_in_span(passage, year) and (year.has_era or not is_of_other_era):
            return year
    return None


def _later_year(passage: Passage, clause: Clause, verb_end: int) -> YearMention | None:
    """Read on past an aside: `He died, to the great loss of that science, in 1641`."""
    year = _year(passage, verb_end, _end_of_adverbials(passage, clause, PREDICATE_END, verb_end))
    return year if year and (year.has_era or passage.search(DATING, year.start - ERA_REACH, year.start)) else None


def _is_in_span(passage: Passage, year: YearMention) -> bool:
    return bool(passage.match(r"[-–]\d{3}", year.end) or passage.search(r"\d{3}[-–]$", year.start - 4, year.start))


def _life_span(
    passage: Passage, definition: Definition, births: list[Event], is_person: bool, min_age: int
) -> list[Event]:
    """Find two years with a dash between them: after the name, or in a bracket after a description or a sentence."""
    if not YEAR_AND_DASH.search(passage.text):
        return []
    closing: list[list[Event]] = []
    for span in passage.find_all(SPAN, 0, len(passage.text)):
        years = find_years(passage.text, passage.language, *span.span())
        if len(years) < 2:
            continue
        birth, death = (Event(years[0].start, span.end(), year) for year in (years[0], years[-1]))
        if not (life := _years_of_life(birth, death)) or life[0] is None:
            continue
        is_after_name = span["month"] or (is_person and passage.match(BEFORE_VERB, span.end()))
        if span.start() < ADVERBIALS_REACH and (is_after_name or _follows_names(passage, span.start() + 1)):
            return [birth, death]
        if not is_person or life[1] - life[0] <= min_age:
            continue
        follows_definition = any(one.clause.end == span.start() for one in definition.descriptions)
        follows_noun = passage.word_before(span.start())[:1].islower()
        follows_birth = any(event.start < span.start() <= event.end + len(") ") for event in births)
        follows_realm = definition.main and definition.main.clause.end == span.start() and min_age == MAX_REIGN
        if (follows_definition and follows_noun) or follows_birth or follows_realm:
            return [birth, death]
        if passage.match(r"\.?[)\]] ?(?:[.;](?: |$)|$)", span.end()):
            closing.append([birth, death])
    return closing[-1] if closing else []


def _follows_names(passage: Passage, end: int) -> bool:
    """Tell whether only names stand before a place in the text. `Bischof von Mainz` is none."""
    names = passage.search(ONLY_NAMES, 0, end)
    return end <= 1 or bool(names and names.start() == 0 and not passage.match(r"\W*@rank @particle", 0))


def _origins(passage: Passage, definition: Definition) -> Iterator[Event]:
    """Read `a native of Thebes`."""
    persons = [one for one in definition.descriptions if one.role in PERSONS]
    reach = persons[-1].clause.end + ADVERBIALS_REACH if persons else 0
    for cue in passage.find_all(NATIVE, 0, reach) if passage.find_words("@native_of", 0, reach) else ():
        if place := place_name(passage, cue.end()):
            yield Event(cue.start("cue"), place.end, None, place)
