"""The headwords that a pointer lists: `See Juniperus and Pinus, Botany Index`."""

import re
from dataclasses import dataclass, replace

from ingest.articles.headwords import read_heading
from ingest.languages import pattern
from ingest.text.folding import modern_type
from ingest.text.names import tidy_case

MAX_LABELS = 20
ENDS_LABEL = r"(?:@and|@after_label|@relative|@citing(?!\W*$)|@section)(?![\w-])"
WORD = rf"(?!{ENDS_LABEL})[^\W\d_](?:[\w'’]|-(?: (?=@capital{{2}}))?)*+"
"""A word in capitals may have been parted at the end of a line: `HOTTEN- TOTS`."""
FIRST_WORD = rf"(?!(?:@function_word|@modifier|@no_article(?! @of )|\w|[IVXL]+)(?![\w'’-])){WORD}"
LABEL = rf"(?:@see_filler )*+(?:@saint )?(?:\*|(?<!, )[»“])?(?P<label>{FIRST_WORD}(?: {WORD}){{0,5}}+)[*«”]?"
FILED_AFTER = r", (?:@adjective|(?:\w+ )?@of|@saint)(?= ?(?:[.;:)\n]|$))"
"""These words belong to the label before them: `Holland, New`, `Ores, Reduction of`."""
NUMBERS = r" ?(?:\d+|[IVXLCivxlc]+\b)(?:(?:[,.]|[,.]? @and|[-–—]) ?\d+)*+"
QUALIFIER = r" [(\[](?:(?!\d{3})[^()\[\]\n]){1,30}[)\]]"
NARROWING = rf"(?:,? @section(?:{NUMBERS})?|{QUALIFIER})++"
SEPARATOR = r"(?: ?[,;])? (?P<conjunction>@and) | ?[,;]? (?P<under>@under) |\.(?= @treatise @index) | ?[,;] "
INDEX = r"(?:^|[ -])@index$"
BEFORE_INDEX = r"(?! ?@treatise @index).+?(?= @treatise @index$)"
PARTED = re.compile(r"(?<=\w)- ")


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    start: int
    end: int
    within: str | None = None
    """The index or treatise in which it is to be looked up."""
    joint: str = ""
    """What joins it to the label before: `conjunction`, `under`, or nothing but punctuation."""


def read_labels(text: str, start: int, language: str) -> tuple[list[Label], int]:
    """Read a list of headwords from `start` on, and tell where it ends."""
    labels: list[Label] = []
    end, joint = start, ""
    while len(labels) < MAX_LABELS and (found := pattern(LABEL, language).match(text, start)):
        filed_after = pattern(FILED_AFTER, language).match(text, found.end())
        end = (filed_after or found).end()
        label_start, label_end = found.start("label"), end if filed_after else found.end("label")
        if run_on := pattern(BEFORE_INDEX, language).match(text, label_start, label_end):
            labels.append(label_at(text, *run_on.span(), language))
            label_start = run_on.end() + 1
        labels.append(replace(label_at(text, label_start, label_end, language), joint=joint))
        if narrowing := pattern(NARROWING, language).match(text, end):
            end = narrowing.end()
        if not (separator := pattern(SEPARATOR, language).match(text, end)):
            break
        start, joint = separator.end(), separator.lastgroup or ""
    return labels, end


def label_at(text: str, start: int, end: int, language: str) -> Label:
    printed = PARTED.sub("", modern_type(text[start:end]))
    name = pattern("^@saint ", language).sub("", printed).strip(" \n*.,;:")
    return Label(tidy_case(name, language), start, end)


def natural_order(label: str, language: str) -> str:
    """Turn `Holland, New` into `New Holland`."""
    return read_heading(label, language).names[0] if ", " in label else label


def place_in_treatises(labels: list[Label], language: str) -> list[Label]:
    """Note which labels are to be looked up in an index or treatise, and leave out those that only name it."""
    placed: list[Label] = []
    waiting: list[Label] = []
    for label in labels:
        if pattern(f"{INDEX}|^@supplement$", language).search(label.text):
            placed += _in_index(waiting, label, language)
            waiting = []
        elif label.joint == "under" and waiting:
            placed += [replace(each, within=label.text) for each in waiting]
            waiting = []
        else:
            waiting.append(label)
    return placed + _in_treatise(waiting, language)


def _in_index(before: list[Label], index: Label, language: str) -> list[Label]:
    """Place the labels before an index. In `Pinus, Botany and Agriculture Index` two indexes share the word."""
    labels = list(before)
    indexes = [replace(index, within=index.text)]
    while " " in index.text and labels and indexes[0].joint == "conjunction" and _is_treatise(labels[-1], language):
        treatise = labels.pop()
        indexes.insert(0, replace(treatise, within=f"{treatise.text} {index.text.rpartition(' ')[2]}"))
    if not labels or indexes[0].joint == "conjunction" or _is_treatise(labels[-1], language):
        return labels + indexes
    return [replace(label, within=indexes[0].within) for label in labels] + indexes[1:]


def _in_treatise(labels: list[Label], language: str) -> list[Label]:
    """Read a heading and a treatise, in either order, with only a comma between them: `Emerald, Mineralogy`."""
    if len(labels) != 2 or labels[1].joint:
        return labels
    heading, treatise = sorted(labels, key=lambda label: _is_treatise(label, language))
    if _is_treatise(heading, language) or not _is_treatise(treatise, language):
        return labels
    return [replace(heading, within=treatise.text)] if heading.text[0].isupper() else [treatise]


def _is_treatise(label: Label, language: str) -> bool:
    return bool(pattern("@treatise", language).fullmatch(label.text))
