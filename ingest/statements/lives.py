"""When and where the subject was born and died. The births and deaths of other people are passed over."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ingest.records import Gender, Statement
from ingest.statements.definition import Definition
from ingest.statements.names import Name, place_name
from ingest.statements.passage import OPENING, WORD_END, Clause, Passage
from ingest.statements.words import PERSONS
from ingest.text.dates import YearMention, find_years

MIN_AGE, MAX_AGE = 10, 110
MAX_REIGN = 50
"""After the title of a ruler, a shorter span of years is taken for the reign."""
SENTENCE_REACH = 400
ADVERBIALS_REACH = 160
SAME_PLACE_REACH = 40
CUE = r"(?<![^ (])(?:(?P<born>@born)|(?P<died>@died))(?!\w)"
VERB_LAST = r"(?:@born_after|@died_after)(?: (?:@means|@auxiliary))?(?:[,;.)]| @and |$)"
ADVERBIALS_END = (
    r";| (?:@relative|@and|@born|@died|@life_detail)(?![\w'’])|, (?!@filler |@about |@near |@indefinite |@capital|\d)"
)
SUBJECTS = (
    r"\b(?i:(?P<male>@he_subject)|(?P<female>@she_subject)|(?P<other>@other_subject|@possessive (?:\w+ )?@kin))\b"
)
MAIN_VERB = r"(?:@means|@auxiliary) (?:@born|[^,;]{0,60}? @born_after)"
"""Near the start, this resumes the definition after whatever was said of other people: `..., was born`."""
AUXILIARIES = r"(?:(?:@auxiliary|@means) )*$"
ERA = r"\??(?: ?(?:@before_christ|@after_christ))?"
SPAN = (
    rf"(?:^|[(\[;,] ?)(?:@about ?)?(?:\d\d?(?:\.|er)? )?(?:(?P<month>@month) (?:\d\d?, )?)?\d{{1,4}}{ERA}"
    r"(?:,? @filler [^()\d–]{1,50}?)? ?[-–—] ?"
    rf"(?:@about ?)?(?:(?:\d\d?(?:\.|er)? )?@month (?:\d\d?, )?)?\d{{1,4}}{ERA}"
)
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
    births, deaths = _events(passage, definition, gender)
    is_ruler = not births and any(passage.is_a("@ruler", one.stem) for one in definition.descriptions)
    if span := _life_span(passage, definition, is_person or bool(births), MAX_REIGN if is_ruler else 2 * MIN_AGE):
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


def _events(passage: Passage, definition: Definition, gender: Gender | None) -> tuple[list[Event], list[Event]]:
    births: list[Event] = []
    deaths: list[Event] = []
    for cue in passage.find_all(CUE, 0, len(passage.text)):
        start, end = cue.span()
        is_birth = cue.lastgroup == "born"
        if is_birth and (start > OPENING or any(birth.year for birth in births)):
            continue
        sentence = _sentence_up_to(passage, end)
        if _is_of_subject(passage, definition, gender, sentence, start, end):
            (births if is_birth else deaths).append(_event(passage, sentence, start, end))
    return births, deaths


def _sentence_up_to(passage: Passage, end: int) -> list[Clause]:
    """Give the clauses of the sentence that leads to a cue. Far into the text, it just gets a high number."""
    start = 0 if end <= OPENING else end - SENTENCE_REACH
    clauses = list(passage.clauses(start, end))
    sentence = [clause for clause in clauses if clause.sentence == clauses[-1].sentence]
    return [clause._replace(sentence=OPENING) for clause in sentence] if start else sentence


def _is_of_subject(
    passage: Passage, definition: Definition, gender: Gender | None, sentence: list[Clause], start: int, end: int
) -> bool:
    """Find the grammatical subject of `born` or `died`: the nearest pronoun or name, or else that of the definition."""
    clause = sentence[-1]
    is_defining = clause.sentence <= definition.sentence
    if clause.is_bracketed:
        return is_defining and _is_own_bracket(passage, passage.text.rfind("(", 0, start + 1))
    if start == clause.start and not is_defining and passage.take("@participle", start):
        return start == sentence[0].start or not passage.word_before(start)[:1].isupper()
    is_near_start = len(sentence) > 1 and sentence[0].start < ADVERBIALS_REACH // 2
    if is_near_start and passage.match("@born", start) and passage.match(MAIN_VERB, clause.start):
        return not passage.take("@possessive|@other_subject", sentence[0].start) or is_defining
    subject = passage.match(f" {SUBJECTS}", end)
    if not subject:
        auxiliaries = passage.search(AUXILIARIES, clause.start, start)
        before = passage.text[clause.start : auxiliaries.start() if auxiliaries else start].split()
        if before and _is_own_name(passage, before[-1]):
            return True
        if before and _is_other_name(passage, definition, before[-1]) and not passage.match(VERB_LAST, start):
            return False
        subject = last_subject(passage, definition, sentence[0].start, start)
    if subject is None:
        return is_defining or start == sentence[0].start or opens_with_name(passage, sentence[0].start)
    if subject["other"]:
        has_kin = any(passage.is_a("@relation", one.stem) for one in definition.descriptions)
        is_relative = passage.is_a("@relative", subject[0]) and definition.descriptions
        return bool(is_defining and is_relative and not has_kin and _follows_definition(definition, sentence, subject))
    return gender in (None, subject.lastgroup)


def last_subject(passage: Passage, definition: Definition, start: int, end: int) -> re.Match[str] | None:
    """Find the last pronoun or relative in a stretch. The `der` of `der berühmte Maler` is no pronoun."""
    articles = {description.start for description in definition.descriptions}
    subjects = [found for found in passage.find_all(SUBJECTS, start, end) if found.start() not in articles]
    return subjects[-1] if subjects else None


def _follows_definition(definition: Definition, sentence: list[Clause], pronoun: re.Match[str]) -> bool:
    """Tell whether a `who` stands in or just after a clause that describes the subject."""
    described = definition.descriptions[-1].clause
    return not any(described.start < clause.start and clause.end < pronoun.start() for clause in sentence)


def _is_other_name(passage: Passage, definition: Definition, word: str) -> bool:
    is_own_noun = any(one.noun.text == word for one in definition.descriptions)
    return word[0].isupper() and not is_own_noun and not passage.is_a("@he_subject|@she_subject", word)


def opens_with_name(passage: Passage, position: int) -> bool:
    word = passage.word(position)
    return bool(word and word.text[0].isupper() and word.text.lower() in passage.name.lower().split())


def _is_own_name(passage: Passage, word: str) -> bool:
    return word[0].isupper() and word.lower() in passage.name.lower().split()[-1:]


def _is_own_bracket(passage: Passage, bracket: int) -> bool:
    """Tell a bracket after the subject's name or description from one such as in `as Kant (d. 1804) says`."""
    closes_name = passage.match(r"\((?:[^()]|\([^()]*\))*+\),? @means ", bracket)
    return bool(closes_name) or passage.word_before(bracket)[:1].islower() or _follows_names(passage, bracket)


def _event(passage: Passage, sentence: list[Clause], start: int, end: int) -> Event:
    """Read the time and place after the verb or, where it closes its clause, before it."""
    if passage.match(VERB_LAST, start) and sentence[-1].start < start:
        earlier = passage.find_all(r" (?:@and|@born|@died) ", sentence[-1].start, start)
        start = earlier[-1].end() if earlier else sentence[-1].start
    else:
        stop = passage.search(ADVERBIALS_END, end, end + ADVERBIALS_REACH)
        clauses = passage.clauses(end, stop.start() if stop else end + ADVERBIALS_REACH)
        end = max((clause.end for clause in clauses if clause.sentence == 0), default=end)
        if passage.match(r"\S+ (?:@he_subject|@she_subject)\b", start):
            start = sentence[-1].start
    years = find_years(passage.text, passage.language, start, end)
    is_datable = not passage.search("@other_era", sentence[0].start, end)
    year = next((year for year in years if is_datable and not _is_in_span(passage, year)), None)
    prepositions = passage.find_all(rf"(?<![\w-])@birthplace{WORD_END}", start, end)
    near = passage.search(r" @near\b", start, end)
    places = (place_name(passage, found.end()) for found in prepositions if not near or found.start() < near.start())
    return Event(start, end, year, next(filter(None, places), None))


def _is_in_span(passage: Passage, year: YearMention) -> bool:
    return bool(passage.match(r"[-–]\d{3}", year.end) or passage.search(r"\d{3}[-–]$", year.start - 4, year.start))


def _life_span(passage: Passage, definition: Definition, is_person: bool, min_age: int) -> list[Event]:
    """Find two years with a dash between them: after the name, or in a bracket after the definition or at the end."""
    if not YEAR_AND_DASH.search(passage.text):
        return []
    for span in passage.find_all(SPAN, 0, len(passage.text)):
        years = find_years(passage.text, passage.language, *span.span())
        if len(years) < 2:
            continue
        first, last = years[0], years[-1]
        birth, death = (Event(first.start, span.end(), year) for year in (first, last))
        if not (life := _years_of_life(birth, death)) or life[0] is None:
            continue
        if span.start() < ADVERBIALS_REACH and (span["month"] or _follows_names(passage, span.start() + 1)):
            return [birth, death]
        follows_definition = any(one.clause.end == span.start() for one in definition.descriptions)
        follows_noun = passage.word_before(span.start())[:1].islower()
        is_placed = (follows_definition and follows_noun) or passage.match(r"[)\]] ?(?:[.;][^()]{0,30})?$", span.end())
        if is_person and is_placed and life[1] - life[0] > min_age:
            return [birth, death]
    return []


def _follows_names(passage: Passage, end: int) -> bool:
    """Tell whether only names stand before a place in the text. `Bischof von Mainz` is none."""
    names = passage.search(ONLY_NAMES, 0, end)
    return end <= 1 or bool(names and names.start() == 0 and not passage.match(r"\W*@rank @particle", 0))


def _origins(passage: Passage, definition: Definition) -> Iterator[Event]:
    """Read `a native of Thebes`."""
    persons = [one for one in definition.descriptions if one.role in PERSONS]
    reach = persons[-1].clause.end + ADVERBIALS_REACH if persons else 0
    for cue in passage.find_all(rf"(?:^|, |\b@means |\b@and )(?P<cue>@native_of){WORD_END}", 0, reach):
        if place := place_name(passage, cue.end()):
            yield Event(cue.start("cue"), place.end, None, place)
