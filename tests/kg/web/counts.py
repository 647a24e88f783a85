"""Finds the numbers on the workbench's pages, and follows each to the rows that it claims to count."""

import re
from functools import cache, partial
from urllib.parse import urlencode, urljoin

NUMBER = re.compile(r"(?<![\w.,-])\d[\d,]*(?![\w%]|[.,]\d)")
MEASURES = re.compile(
    r"(\w+ )?(year|latitude|longitude|length|confidence|share)|part|century|born|died|value|was|pagerank|steps"
)
"""These columns hold numbers that count no rows. A number in any other must lead to its rows."""


def text_of(node):
    return " ".join(node.text_content().split())


def numbers_in(text):
    return [int(number.replace(",", "")) for number in NUMBER.findall(text)]


def in_table(page):
    """Yield each count of an answer and of its facets: where it stands, its value, and its address if it has one."""
    headings = [text_of(heading) for heading in page.xpath("//table[@class='answer']//th")]
    for row in page.xpath("//table[@class='answer']/tbody/tr"):
        for heading, cell in zip(headings, row, strict=True):
            if cell.get("class") == "number" and not MEASURES.fullmatch(heading):
                yield from ((heading, number, cell.xpath("string(a/@href)")) for number in numbers_in(text_of(cell)))
    for facet in page.xpath("//p[@class='facet']/a[small]"):
        yield text_of(facet), numbers_in(facet.findtext("small"))[0], facet.get("href")


def in_charts(page, years):
    """Yield every whole number that the charts and their captions print, but for years."""
    for text in page.xpath("//figure//text//text() | //figcaption//text()"):
        element = text.getparent().getparent() if text.is_tail else text.getparent()
        place = f"{element.xpath('string(ancestor::figure/@id)')}: {text.strip()}"
        address = element.xpath("string(ancestor-or-self::a/@href)")
        numbers = numbers_in(re.sub(rf"\b({'|'.join(map(str, years))})\b", "", text))
        yield from ((place, number, address) for number in numbers)


def in_links_to_questions(page):
    for link in page.xpath("//main//a[starts-with(@href, '/questions/')]"):
        if NUMBER.fullmatch(text := text_of(link)):
            yield "a link", numbers_in(text)[0], link.get("href")


def rows_at(client, address):
    return numbers_in(client.page(address).xpath("string(//p[@class='tally']/b)"))[0]


def check_counts(client, years, series=(), limit=None):
    """Go through the overview, the map, the editions and the questions. Return the counts followed, and the faults."""
    count_rows = cache(partial(rows_at, client))
    overviews = ["/overview", *(f"/overview?{urlencode({'series': name})}" for name in series)]
    found = [(address, each) for address in overviews for each in in_charts(client.page(address), years)]
    for address in client.page("/questions").xpath("//div[@class='groups']//a/@href"):
        found += [(address, each) for each in list(in_table(client.page(address)))[:limit]]
    for address in ("/map", *client.page("/").xpath("//ol[@class='shelf']//a/@href")):
        found += [(address, each) for each in in_links_to_questions(client.page(address))]
    followed, faults = [], []
    for address, (place, number, link) in found:
        rows = count_rows(urljoin(address, link)) if link else None
        if rows is not None:
            followed.append(address)
        if number != (rows or 0):
            faults.append(f"{address}: {place} says {number}, and {link or 'no link'} has {rows}")
    return followed, faults
