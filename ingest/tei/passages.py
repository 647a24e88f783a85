"""The blocks of a file gathered into the passages that are its articles."""

from collections.abc import Iterator

from ingest.tei.dialects import Dialect, opening_of
from ingest.tei.document import Element
from ingest.tei.drafts import Draft, draft_division, draft_entry, draft_run
from ingest.tei.plain import draft_plain
from ingest.tei.vocabulary import ENTRIES, TURNS, child_named, initial, is_letter, is_part, name_of, names_matter, plain
from ingest.tei.walk import ARTICLE, BOUNDARY, Walk

_HEADINGS = frozenset({"head", "trailer", "form", "headlabel", "headitem"})


class Passages:
    """Reads the files of one work in turn, since what is front matter depends on what came before."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self._last_initial = ""

    def drafts(self, walk: Walk) -> Iterator[Draft]:
        run: list[Element] = []
        head, language, in_matter = None, "", False
        context = walk.context
        for name, block in walk.blocks():
            if name in ENTRIES:
                if run:
                    yield from _close(run, head, walk, language)
                    run = []
                yield draft_plain(block, context, walk.language) or draft_entry(block, context, walk.language)
                continue
            opened = self._headword_in(name, block, walk)
            if run and (opened is not None or name in _HEADINGS or name in (BOUNDARY, ARTICLE)):
                yield from _close(run, head, walk, language)
                run = []
            if name == BOUNDARY:
                in_matter = False
            elif name == "div" and self._is_matter(child_named(block, "head")):
                walk.skip("front or back matter", block)
            elif name in (ARTICLE, "div"):
                yield draft_division(block, context, walk.language)
            elif name == "head" and (in_matter := self._is_matter(block)):
                walk.skip("front or back matter", block)
            elif opened is not None and not in_matter:
                run, head, language = [block], opened, walk.language
                self._last_initial = initial(plain(head))
            elif run:
                run.append(block)
            else:
                self._leave_out(name, block, walk, in_matter=in_matter)
        if run:
            yield from _close(run, head, walk, language)

    def _headword_in(self, name: str, block: Element, walk: Walk) -> Element | None:
        found = opening_of(name, block, walk.context)
        return found[1] if found and found[0] == self.dialect else None

    def _is_matter(self, head: Element) -> bool:
        """Whether this heads a preface or the like. Among the P's, "Preface" is an article."""
        heading = plain(head)
        if names_matter(heading) and initial(heading) != self._last_initial:
            return True
        self._last_initial = initial(heading)
        return False

    @staticmethod
    def _leave_out(name: str, block: Element, walk: Walk, *, in_matter: bool) -> None:
        walk.context.pass_over(block)
        if name in TURNS:
            return
        if in_matter:
            walk.skip("front or back matter", block)
        elif name in _HEADINGS or is_letter(plain(block)):
            walk.skip("headings", block)
        else:
            walk.skip("body text outside any article", block)


def _close(run: list[Element], head: Element, walk: Walk, language: str) -> Iterator[Draft]:
    """The run's article, unless what looked like a headword only announces a letter or a part of the book."""
    draft = draft_run(run, head, walk.context, language)
    announces = name_of(head.tag) == "head" or is_letter(draft.headword) or is_part(draft.headword)
    if announces and draft.text in ("", draft.headword):
        walk.skip("headings", head)
    else:
        yield draft
