"""Whether a text is about a person, a location, an object or something abstract."""
