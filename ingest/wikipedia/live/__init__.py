"""The live API of a MediaWiki, and of Wikidata, as a page source."""
