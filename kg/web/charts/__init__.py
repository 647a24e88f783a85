"""The overview's charts. Each is a function from a graph and some of its editions to a `Chart`."""

from kg.web.charts import contents, coverage, grids, places, revisions

CHARTS = {
    "alphabet": coverage.alphabet,
    "overlap": coverage.overlap,
    "concepts": coverage.concepts,
    "changes": coverage.changes,
    "revisions": revisions.revisions,
    "kinds": contents.kinds,
    "women": contents.women,
    "centuries": grids.centuries,
    "fields": grids.fields,
    "places": places.places,
}
