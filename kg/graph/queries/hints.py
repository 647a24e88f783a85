"""Hints on a syntax error. One that names a cure is given only if the parser accepts the query once it is cured."""

from collections.abc import Iterator
from dataclasses import dataclass

from kg.graph.queries.parsing import can_continue
from kg.graph.queries.terms import declared_prefixes, vocabulary
from kg.graph.queries.tokens import AGGREGATES, KEYWORDS, Token
from kg.graph.search import closest

PROOF_TOKENS = 6
"""A cure must take the parser this many tokens past the fault. The query may have another fault further on."""
SPELLINGS = {"AND": "&&", "OR": "||", "==": "=", "<>": "!=", "TRUE": "true", "FALSE": "false", "SORT": "ORDER"}
CLOSING = {"{": "}", "(": ")", "[": "]"}
CURLY_QUOTES = "“”„‘’‚«»"


@dataclass(frozen=True, slots=True)
class Fault:
    query: str
    tokens: list[Token]
    """The last is empty, and stands for the query's end."""
    index: int
    """This is the index of the first token that cannot stand where it does."""

    def token(self, offset: int = 0) -> Token:
        index = self.index + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else Token("", "", 0, 0)

    def is_cured_by(self, replacement: str, offset: int = 0) -> bool:
        """Tell whether it helps to replace the faulty token, or one so many before it."""
        replaced = self.token(offset)
        proof_end = self.tokens[min(self.index + PROOF_TOKENS, len(self.tokens) - 1)].end
        return can_continue(f"{self.query[: replaced.start]} {replacement} {self.query[replaced.end : proof_end]}")

    def is_cured_by_inserting(self, text: str) -> bool:
        return bool(self.token().text) and self.is_cured_by(f"{text} {self.token().text}")

    def line_of(self, token: Token) -> int:
        return self.query.count("\n", 0, token.start) + 1


def hint_for(fault: Fault) -> str:
    """Give the first hint that fits, or nothing."""
    rules = (_quoting, _prefix, _spelling, _brackets, _clauses, _punctuation, _bare_word)
    return next((hint for rule in rules for hint in rule(fault)), "")


def _quoting(fault: Fault) -> Iterator[str]:
    token = fault.token()
    if token.kind == "open_string":
        yield "its quotation mark is not closed"
    if token.kind == "open_iri":
        yield "an IRI has no spaces, and ends with >"
    if token.kind == "string" and "\\" in token.text and fault.is_cured_by(token.text.replace("\\", "\\\\")):
        yield "a backslash in a text is written twice"
    if token.text and token.text in CURLY_QUOTES:
        yield 'text goes in straight quotation marks, "like this"'


def _prefix(fault: Fault) -> Iterator[str]:
    prefix, _, local_name = fault.token().text.partition(":")
    prefixes = declared_prefixes(fault.tokens)
    if fault.token().kind != "name" or prefix in prefixes:
        return
    if prefix in ("http", "https"):
        yield "an IRI goes between < and >"
    meant = [term for term in vocabulary() if term.partition(":")[2] == local_name]
    meant += [f"{known}:{local_name}" for known in closest(prefix, prefixes)]
    yield f"the prefix {prefix}: is not declared" + "".join(f"; did you mean {term}?" for term in meant[:1])


def _spelling(fault: Fault) -> Iterator[str]:
    token = fault.token()
    meant = [SPELLINGS[token.text.upper()]] if token.text.upper() in SPELLINGS else []
    if token.kind == "word":
        meant += [term for term in vocabulary() if term.partition(":")[2] == token.text]
        meant += closest(token.text, (*KEYWORDS, "GROUP BY", "ORDER BY")) if token.text.upper() not in KEYWORDS else []
    for spelling in filter(fault.is_cured_by, meant):
        yield f"did you mean {spelling}?"


def _brackets(fault: Fault) -> Iterator[str]:
    token = fault.token()
    unclosed: list[Token] = []
    for earlier in fault.tokens[: fault.index]:
        if earlier.text in CLOSING:
            unclosed.append(earlier)
        elif earlier.text in CLOSING.values():
            del unclosed[-1:]
    if not unclosed:
        if token.text in CLOSING.values():
            yield "it closes no bracket"
        return
    opening, closing = unclosed[-1].text, CLOSING[unclosed[-1].text]
    texts = [each.text for each in fault.tokens]
    if texts.count(opening) > texts.count(closing) and (not token.text or fault.is_cured_by_inserting(closing)):
        yield f"a {closing} is missing, and the {opening} of line {fault.line_of(unclosed[-1])} is still open"


def _clauses(fault: Fault) -> Iterator[str]:
    token, before = fault.token(), fault.token(-1).text.upper()
    if before in ("GROUP", "ORDER") and fault.is_cured_by_inserting("BY"):
        yield f"BY is missing after {before}"
    if before in ("SELECT", "DISTINCT") and fault.is_cured_by_inserting("*"):
        yield "SELECT needs variables, or * for all"
    if token.text.upper() in ("GROUP", "HAVING", "ORDER") and fault.token(-2).text.upper() in ("LIMIT", "OFFSET"):
        yield "LIMIT and OFFSET come last"
    if before in ("CONCAT", "COALESCE") and token.text == "(":
        yield f"this store allows no space between {before} and its bracket"
    if before in ("FILTER", "HAVING") and token.kind == "variable":
        yield f"the condition of {before} goes in round brackets"
    if before in ("OPTIONAL", "MINUS", "EXISTS", "UNION", "WHERE") and token.kind == "variable":
        yield f"what follows {before} goes in curly brackets"
    if token.text.upper() in AGGREGATES and can_continue(f"{fault.query[: token.start]} (1 AS ?column)"):
        yield f"a column that is worked out needs brackets and a name, as in ({token.text}(?x) AS ?n)"


def _punctuation(fault: Fault) -> Iterator[str]:
    token = fault.token()
    if token.text in (",", ";", ".") and fault.is_cured_by(""):
        yield "leave it out"
    if fault.token(-3).text == ";" and fault.token(-2).kind == "variable" and fault.is_cured_by(".", -3):
        yield f"a new subject follows the ; in line {fault.line_of(fault.token(-3))}, so that should be a dot"
    if fault.token(-3).text == "." and fault.token(-2).kind == "name" and fault.is_cured_by(";", -3):
        yield f"{fault.token(-2).text} has no subject; a ; in place of the dot before it keeps the last one"
    if token.text in (".", ";", "}") and fault.token(-1).kind == "name" and fault.is_cured_by_inserting("?x"):
        yield "a value or a variable is missing before it"
    # If the token before began a line or followed a comma, it may as well be a new subject.
    if fault.line_of(fault.token(-2)) != fault.line_of(fault.token(-1)) or fault.token(-2).text == ",":
        return
    if token.kind != "variable" and fault.is_cured_by_inserting(";"):
        yield "a semicolon is missing before it"
    if fault.is_cured_by_inserting("."):
        yield "a dot is missing before it"


def _bare_word(fault: Fault) -> Iterator[str]:
    token = fault.token()
    if token.kind == "word" and token.text.upper() not in KEYWORDS and fault.is_cured_by("?x"):
        yield "a variable begins with ?, and text goes in quotation marks"
