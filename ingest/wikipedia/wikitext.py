"""Reads a few things from raw wikitext: the lead, the marks of a disambiguation page, and what that lists."""

import html
import re

from ingest.wikipedia.leads import clean_lead, lists_namesakes

_INVISIBLE = re.compile(
    r"<!--.*?(?:-->|\Z)|<(ref|math|gallery|imagemap|timeline)\b[^>]*?(?:/>|>.*?</\1\s*>)|__[A-Z_]+__", re.S | re.I
)
_BRACKET = re.compile(r"(\{\{|\}\}|\[\[|\]\]|^[: ]*\{\||^ *\|\}(?!\}))", re.MULTILINE)
_CLOSING = {"{{": "}}", "[[": "]]", "{|": "|}"}
_INDENTED = re.compile(r"^:.*", re.MULTILINE)
_BOLD = re.compile(r"'''+(.{2,80}?)'''+")
_MARKUP = re.compile(r"''+|</?[a-zA-Z][^<>]*>|^[*#;]+|\[(?:https?:)?//[^\s\]]+ ?([^\]]*)\]", re.MULTILINE)
_LEFTOVERS = re.compile(r"\s*\([\s,;:]*\)|(?<=\()[\s,;:]+|[\s,;]+(?=\))| +(?=[,;])")
_NAMESPACED = re.compile(r"\s*[\w-]+:(?! )|.*\.(?:jpe?g|png|svg|gif|tiff?|og[gv]|webm)\s*$", re.IGNORECASE)
_LINK = re.compile(r"\[\[([^\[\]|]+)")
_LIST_LINE = re.compile(r"^[*#].*", re.MULTILINE)
_TEMPLATE = re.compile(r"\{\{\s*([^{}|\n]{1,40}?)\s*[|}]")
_CATEGORY = re.compile(r"\[\[\s*(?:[KC]at[eé]gor\w+)\s*:\s*([^\]|]+?)\s*[\]|]")

_FOREIGN = re.compile(r"lang(?:-[\w-]+)?|[a-z]{2,3}S(?:alt)?|nowrap|nobr|polytonisch|transl|nihongo")
_DATED = re.compile(r"(?!.*(?:box|use |cite)).*(?:date|datum|circa|floruit|reign)|c\.|fl\.", re.IGNORECASE)
_MAX_LEAD_MARKUP = 60_000
_MAX_TEMPLATE_NAME = 30


def lead(text: str) -> tuple[str, list[str]]:
    """Return the plain text above the first heading, and the bold names in its first paragraph."""
    first_heading = f"\n{text[:_MAX_LEAD_MARKUP]}".find("\n=")
    above = text[:_MAX_LEAD_MARKUP] if first_heading < 0 else text[:first_heading]
    marked = _INDENTED.sub("", _render_brackets(_INVISIBLE.sub("", above))).strip()
    first_paragraph = marked.partition("\n\n")[0]
    return clean_lead(_plain(marked)), [_plain(name) for name in _BOLD.findall(first_paragraph)]


def first_link(text: str) -> str:
    return found[1] if (found := _LINK.search(text)) else ""


def is_disambiguation(title: str, lead: str, text: str) -> bool:
    return "__DISAMBIG__" in text or lists_namesakes(title, lead, _TEMPLATE.findall(text), _CATEGORY.findall(text))


def listed(text: str) -> dict[str, str]:
    """Return a list's lines by the title that each links first; later links only explain. Sections are left out."""
    lines = {" ".join(first_link(line).replace("_", " ").split()): line for line in _LIST_LINE.findall(text)}
    return {title[0].upper() + title[1:]: line for title, line in lines.items() if title and "#" not in title}


def _plain(marked: str) -> str:
    return _LEFTOVERS.sub("", " ".join(html.unescape(_MARKUP.sub(r"\1", marked)).split()))


def _render_brackets(text: str) -> str:
    """Replace links, templates and tables by what a reader sees of them, innermost first.

    A full parser of wikitext would take ten times as long, and drop the dates that stand in templates.
    """
    open_brackets: list[str] = []
    contents: list[list[str]] = [[]]
    for position, piece in enumerate(_BRACKET.split(text)):
        bracket = piece[-2:] if position % 2 else ""
        if bracket in _CLOSING:
            open_brackets.append(bracket)
            contents.append([])
        elif bracket and open_brackets and bracket == _CLOSING[open_brackets[-1]]:
            open_brackets.pop()
            inner = "".join(contents.pop())
            contents[-1].append(_link(inner) if bracket == "]]" else _template(inner) if bracket == "}}" else "")
        elif not bracket:
            contents[-1].append(piece)
    return "".join(contents[0])


def _link(inner: str) -> str:
    target, _, label = inner.partition("|")
    return "" if _NAMESPACED.match(target) else label or target


def _template(inner: str) -> str:
    """Render a template. Only those that hold a name, a date or a measure show anything."""
    name, *arguments = (argument.strip() for argument in inner.split("|"))
    values = [argument for argument in arguments if argument and "=" not in argument]
    if values and _FOREIGN.fullmatch(name):
        return values[-1] if name in ("lang", "transl") else values[0]
    if len(name) < _MAX_TEMPLATE_NAME and _DATED.match(name):
        return " ".join(values)
    if name.casefold() == "convert":
        return " ".join(values[:2])
    return " – " if name.casefold() in ("ndash", "snd", "spaced ndash") else ""
