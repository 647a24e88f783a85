"""The namespaces that a graph uses. Every query may use these prefixes without declaring them."""

KG = "https://encyclograph.example/ontology#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
DC = "http://purl.org/dc/elements/1.1/"
DCTERMS = "http://purl.org/dc/terms/"
SKOS = "http://www.w3.org/2004/02/skos/core#"
PROV = "http://www.w3.org/ns/prov#"
VOID = "http://rdfs.org/ns/void#"
ONTOLEX = "http://www.w3.org/ns/lemon/ontolex#"
LEXICOG = "http://www.w3.org/ns/lemon/lexicog#"
FRAC = "http://www.w3.org/ns/lemon/frac#"
SCHEMA = "http://schema.org/"
GEO = "http://www.w3.org/2003/01/geo/wgs84_pos#"
GSP = "http://www.opengis.net/ont/geosparql#"
WD = "http://www.wikidata.org/entity/"
WDT = "http://www.wikidata.org/prop/direct/"

PREFIXES = {
    "kg": KG,
    "rdf": RDF,
    "rdfs": RDFS,
    "xsd": XSD,
    "dc": DC,
    "dcterms": DCTERMS,
    "skos": SKOS,
    "prov": PROV,
    "void": VOID,
    "ontolex": ONTOLEX,
    "lexicog": LEXICOG,
    "frac": FRAC,
    "schema": SCHEMA,
    "geo": GEO,
    "gsp": GSP,
    "wd": WD,
    "wdt": WDT,
}
