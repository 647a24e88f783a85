"""The subject's gender, where a noun or pronoun shows it. A forename never decides."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ingest.records import Gender, Statement
from ingest.statements.definition import Definition, Description
from ingest.statements.kin import gender_of, own_descriptions
from ingest.statements.passage import Passage

REACH = 2000
NAME_REACH = 200
PRONOUN = (
    r"\b(?:(?i:(?P<female>@she(?! @plural_verb\b))|(?P<male>@he))"
    r"|@this_one (?:@adjective_shape )?(?P<noun>[^\W\d]++))\b"
)
FEMININE_FORM = r"(?:^|[ (])(?P<word>@feminine)(?!\w)"
BORN_FEMININE = r" (?=@born)(?P<word>@feminine)(?!\w)"
MASCULINE_FORM = r"(?:^|[ (])(?P<word>@masculine)(?!\w)"
KIN_ALONE = r"(?:@capital\S+ (?:@ordinal )?(?=@capital)|(?:^|, )(?:@he|@she) )(?P<word>@kin)[,.;]"
"""Matches `des Königs Minos Tochter`, and `Caroline, his sister`, where the pronoun is another person's."""
AGREEMENT = r"(?:(?P<female>@feminine_noun)|(?P<male>@masculine_noun))(?!\w)"
PRONOUNS_COUNTED = 5
SUBJECT_VOTES = 2
"""A subject is more often the article's own than a possessive is, as in `Tacitus, in his book`."""


def gender_by_noun(passage: Passage, definition: Definition) -> Statement | None:
    """Read the gender from the definition. A feminine form overrules a masculine noun, as in `poète, née à Paris`."""
    descriptions = own_descriptions(passage, definition.descriptions)
    start = descriptions[0].noun.end if descriptions else NAME_REACH // 2
    form = passage.search(FEMININE_FORM, 0, start) or passage.search(BORN_FEMININE, 0, start + NAME_REACH // 2)
    if form:
        return passage.state("gender", "female", *form.span("word"))
    for description in descriptions:
        is_group = description is descriptions[0] and description.noun.text.islower() and description.role != "man"
        if (is_group or not description.is_inflected) and (gender := gender_of(passage, description.stem)):
            return passage.state("gender", gender, description.start, description.noun.end)
    if (kin := passage.search(KIN_ALONE, 0, NAME_REACH // 2)) and (gender := gender_of(passage, kin["word"])):
        return passage.state("gender", gender, *kin.span("word"))
    if form := passage.search(MASCULINE_FORM, 0, NAME_REACH):
        return passage.state("gender", "male", *form.span("word"))
    return _gender_by_agreement(passage, descriptions[0]) if descriptions else None


def _gender_by_agreement(passage: Passage, description: Description) -> Statement | None:
    """Read the gender of a noun that is not listed from its ending or its adjective: `apologiste chrétien`."""
    form = passage.match(AGREEMENT, description.noun.start)
    if not form or description.role or description.is_inflected:
        return None
    return passage.state("gender", form.lastgroup or "", description.start, form.end())


def gender_by_pronoun(passage: Passage) -> Statement | None:
    """Go by most of the first pronouns, since one of them may stand for somebody else."""
    votes: Counter[Gender] = Counter()
    first: dict[Gender, int] = {}
    for found, gender in islice(_pronouns(passage), PRONOUNS_COUNTED):
        is_subject = found["noun"] or passage.is_a("@he_subject|@she_subject", found[0])
        votes[gender] += SUBJECT_VOTES if is_subject else 1
        first.setdefault(gender, found.start())
    if not votes:
        return None
    [(chosen, _)] = votes.most_common(1)
    clause = next(passage.clauses(first[chosen], first[chosen] + NAME_REACH // 2))
    return passage.state("gender", chosen, clause.start, clause.end)


def _pronouns(passage: Passage) -> Iterator[tuple[re.Match[str], Gender]]:
    """Find `she`, `his` and `this goddess`."""
    position = 0
    while found := passage.search(PRONOUN, position, REACH):
        position = found.end()
        if found["noun"]:
            if gender := gender_of(passage, found["noun"]):
                yield found, gender
        elif found["male"]:
            yield found, "male"
        elif not passage.is_a("@plural_verb", passage.word_before(found.start())):
            yield found, "female"
