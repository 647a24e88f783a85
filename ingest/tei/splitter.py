"""The blocks of a file gathered into articles."""

from collections.abc import Iterator
from typing import Any

from ingest.tei.colophons import set_colophon_aside
from ingest.tei.dialects import REGISTER, Dialect
from ingest.tei.document import Element, path_of
from ingest.tei.drafts import Draft, draft_division, draft_entry, draft_record, draft_run
from ingest.tei.elements import child_named, flat_text, name_of
from ingest.tei.headings import is_letter_heading, is_matter_heading, is_part_heading, order_key
from ingest.tei.registers import RECORDS
from ingest.tei.styled_headwords import StyledHeadwords
from ingest.tei.vocabulary import ENTRIES, MILESTONES
from ingest.tei.walk import ARTICLE, BOUNDARY, Walk

_HEADINGS = frozenset({"head", "trailer", "form", "headlabel", "headitem"})
_ENDS_OF_RUNS = _HEADINGS | ENTRIES | {BOUNDARY, ARTICLE}


class ArticleSplitter:
    """Reads the files of one work in turn, since what is front matter depends on what came before."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self._styled = StyledHeadwords(dialect)
        self._last_key = ""

    def drafts(self, walk: Walk) -> Iterator[Draft]:
        run: list[Element] = []
        head, language, in_matter = None, "", False
        place: dict[str, Any] = {}
        for name, block in walk.blocks():
            opened = self._headword_of(name, block, walk)
            if run and (opened is not None or name in _ENDS_OF_RUNS):
                if name in (BOUNDARY, "trailer"):
                    _skip_colophon(run, walk)
                yield from _finish_run(run, head, walk, language, place)
                run = []
            if name == "div" and self._skips_as_matter(child_named(block, "head"), block, walk):
                continue
            if name in ENTRIES or name in (ARTICLE, "div"):
                yield _whole_article(name, block, walk)._replace(**_place(block, walk))
            elif name in RECORDS and self.dialect == REGISTER:
                yield draft_record(block, walk.context, walk.language)._replace(**_place(block, walk))
            elif name == BOUNDARY:
                in_matter = False
            elif name == "head" and (in_matter := self._skips_as_matter(block, block, walk)):
                continue
            elif opened is not None and not in_matter:
                run, head, language, place = [block], opened, walk.language, _place(block, walk)
                self._last_key = order_key(flat_text(head))
            elif run:
                run.append(block)
            else:
                self._leave_out(name, block, walk, in_matter=in_matter)
        if run:
            yield from _finish_run(run, head, walk, language, place)

    def _headword_of(self, name: str, block: Element, walk: Walk) -> Element | None:
        if self.dialect.opening:
            return self._styled.headword_of(name, block, walk)
        return block if name == self.dialect.block and name in ("label", "head") else None

    def _skips_as_matter(self, head: Element, block: Element, walk: Walk) -> bool:
        """Skip a block if its head announces a preface or the like. Among the P's, "Preface" is an article."""
        heading = flat_text(head)
        key = order_key(heading)
        if not is_matter_heading(heading) or self._has_place_in_alphabet(key, block, walk):
            # The heading of a letter may have more words before it.
            self._last_key = order_key(heading.split()[-1]) if is_part_heading(heading) and key else key
            return False
        may_be_article = bool(self._last_key) and self._last_key[0] == _letter_before(key[0])
        walk.skip("taken for front or back matter by its heading" if may_be_article else "front or back matter", block)
        walk.context.pages.note_milestones_in(block)
        return True

    def _has_place_in_alphabet(self, key: str, block: Element, walk: Walk) -> bool:
        last, parent = self._last_key, block.getparent()
        letter = "" if parent is None else order_key(parent.get("n", ""))
        if key[0] in (last[:1], letter):
            return True
        headings = (flat_text(each) for each in walk.blocks_after(block) if name_of(each.tag) == "head")
        following = order_key(next((each for each in headings if not is_matter_heading(each)), ""))
        if not last:
            # All that opens a work stands before its A's, as "Abbreviations" does.
            return key[0] == following[:1] != "a" and key <= following
        return last <= key and (key <= following or key[0] == following[:1])

    @staticmethod
    def _leave_out(name: str, block: Element, walk: Walk, *, in_matter: bool) -> None:
        walk.context.pages.note_milestones_in(block)
        if name in MILESTONES:
            return
        if in_matter:
            walk.skip("front or back matter", block)
        elif name in _HEADINGS or is_letter_heading(flat_text(block)):
            walk.skip("headings", block)
        else:
            walk.skip("body text outside any article", block)


def _place(block: Element, walk: Walk) -> dict[str, Any]:
    """Give the fields of a draft that say where it stands."""
    return {"source": walk.document.source, "path": path_of(block)}


def _whole_article(name: str, block: Element, walk: Walk) -> Draft:
    if walk.is_last_among_siblings(block):
        _skip_colophon(list(block), walk)
    draft = draft_entry if name in ENTRIES else draft_division
    return draft(block, walk.context, walk.language)


def _letter_before(letter: str) -> str:
    return order_key(chr(ord(letter) - 1))


def _skip_colophon(blocks: list[Element], walk: Walk) -> None:
    for block in set_colophon_aside(blocks):
        walk.skip("front or back matter", block)


def _finish_run(run: list[Element], head: Element, walk: Walk, language: str, place: dict[str, Any]) -> Iterator[Draft]:
    """Yield the run's article, unless what looked like a headword only announces a letter or a part of the book."""
    draft = draft_run(run, head, walk.context, language)
    announces = name_of(head.tag) == "head" or is_letter_heading(draft.headword) or is_part_heading(draft.headword)
    if announces and draft.text in ("", draft.headword):
        walk.skip("headings", head)
    else:
        yield draft._replace(**place)
