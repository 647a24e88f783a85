from ingest.statements.reading import read_statements


def read(text, language, name):
    return {f"{statement.property}={statement.value}" for statement in read_statements(text, language, name)}


def test_a_bare_text_is_read_with_its_field():
    assert read("Reel, in Music, a kind of dance.", "en", "Reel") == {"field=Music", "broader=dance"}
