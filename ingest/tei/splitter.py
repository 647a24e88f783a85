"""The blocks of a file gathered into articles."""

from collections.abc import Iterator

from ingest.tei.dialects import Dialect, opening_of
from ingest.tei.document import Element
from ingest.tei.drafts import Draft, draft_division, draft_entry, draft_run
from ingest.tei.elements import child_named, flat_text, name_of
from ingest.tei.headings import initial, is_letter_heading, is_matter_heading, is_part_heading
from ingest.tei.vocabulary import ENTRIES, MILESTONES
from ingest.tei.walk import ARTICLE, BOUNDARY, Walk

_HEADINGS = frozenset({"head", "trailer", "form", "headlabel", "headitem"})
_ENDS_OF_RUNS = _HEADINGS | ENTRIES | {BOUNDARY, ARTICLE}


class ArticleSplitter:
    """Reads the files of one work in turn, since what is front matter depends on what came before."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self._last_initial = ""

    def drafts(self, walk: Walk) -> Iterator[Draft]:
        run: list[Element] = []
        head, language, in_matter = None, "", False
        for name, block in walk.blocks():
            dialect, opening = opening_of(name, block, walk.context) or (None, None)
            opened = opening if dialect == self.dialect else None
            if run and (opened is not None or name in _ENDS_OF_RUNS):
                yield from _finish_run(run, head, walk, language)
                run = []
            if name in ENTRIES:
                yield draft_entry(block, walk.context, walk.language)
            elif name == BOUNDARY:
                in_matter = False
            elif name == "div" and self._is_matter(child_named(block, "head")):
                walk.skip("front or back matter", block)
            elif name in (ARTICLE, "div"):
                yield draft_division(block, walk.context, walk.language)
            elif name == "head" and (in_matter := self._is_matter(block)):
                walk.skip("front or back matter", block)
            elif opened is not None and not in_matter:
                run, head, language = [block], opened, walk.language
                self._last_initial = initial(flat_text(head))
            elif run:
                run.append(block)
            else:
                self._leave_out(name, block, walk, in_matter=in_matter)
        if run:
            yield from _finish_run(run, head, walk, language)

    def _is_matter(self, head: Element) -> bool:
        """Tell whether this heads a preface or the like. Among the P's, "Preface" is an article."""
        heading = flat_text(head)
        if is_matter_heading(heading) and initial(heading) != self._last_initial:
            return True
        self._last_initial = initial(heading)
        return False

    @staticmethod
    def _leave_out(name: str, block: Element, walk: Walk, *, in_matter: bool) -> None:
        walk.context.note_milestones_in(block)
        if name in MILESTONES:
            return
        if in_matter:
            walk.skip("front or back matter", block)
        elif name in _HEADINGS or is_letter_heading(flat_text(block)):
            walk.skip("headings", block)
        else:
            walk.skip("body text outside any article", block)


def _finish_run(run: list[Element], head: Element, walk: Walk, language: str) -> Iterator[Draft]:
    """Yield the run's article, unless what looked like a headword only announces a letter or a part of the book."""
    draft = draft_run(run, head, walk.context, language)
    announces = name_of(head.tag) == "head" or is_letter_heading(draft.headword) or is_part_heading(draft.headword)
    if announces and draft.text in ("", draft.headword):
        walk.skip("headings", head)
    else:
        yield draft
