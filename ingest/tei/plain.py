"""A short cut for the commonest entry of all: one headword, and one run of text without markup.

It gives what `draft_entry` gives, in less time.
"""

from functools import lru_cache

from ingest.tei.context import FileContext
from ingest.tei.document import Element
from ingest.tei.drafts import AFTER_HEADWORD, Draft
from ingest.tei.text import tidy
from ingest.tei.vocabulary import XML_ID, XML_LANG, name_of


def draft_plain(entry: Element, context: FileContext, language: str) -> Draft | None:
    """None if the entry is of any other shape."""
    if len(entry) != 2:
        return None
    form, body = entry[0], entry[1]
    if len(form) != 1 or len(head := form[0]):
        return None
    loose = f"{entry.text or ''}{form.text or ''}{head.tail or ''}{form.tail or ''}{body.tail or ''}"
    tags = [form.tag, head.tag, body.tag]
    attributes = [*entry.keys(), *form.keys(), *head.keys(), *body.keys()]
    while children := len(body):
        if children > 1:
            return None
        outer, body = body, body[0]
        loose = f"{loose}{outer.text or ''}{body.tail or ''}"
        tags.append(body.tag)
        attributes += body.keys()
    if loose.strip() or "n" in attributes or "lang" in attributes or not _is_plain(*tags):
        return None
    headword, text = tidy(head.text or ""), tidy(body.text or "").lstrip(AFTER_HEADWORD)
    if not headword:
        return None
    own = (head.get(XML_LANG) or form.get(XML_LANG) or entry.get(XML_LANG, "")) if XML_LANG in attributes else ""
    name = entry.get(XML_ID) or entry.get("id")
    return Draft(name, headword, text, (), (), own, language, context.volume, context.page, None)


@lru_cache(maxsize=64)
def _is_plain(form: str, head: str, *body: str) -> bool:
    is_head = name_of(form) == "form" and name_of(head) in ("orth", "term")
    return is_head and all(name_of(tag) in ("sense", "def", "p") for tag in body)
