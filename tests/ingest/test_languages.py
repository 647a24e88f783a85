import pytest

from ingest.articles import understand
from ingest.errors import InputError
from ingest.languages import load_language, rules_digest
from ingest.records import Edition, Entry
from ingest.text.spelling import key_version, modernise


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A user's language files. Rules are loaded once for each tag, so every test uses a tag of its own."""
    monkeypatch.setenv("KG_LANGUAGES", str(tmp_path))
    return tmp_path


def test_a_user_adds_to_a_language(folder):
    before = rules_digest()
    (folder / "de.toml").write_text("[words]\r\n'zwoo' = 'zwölf'\r\n", encoding="utf-8-sig")
    assert modernise("Zwoo Theile", "de-x-added") == "Zwölf Teile"
    assert rules_digest() != before


def test_a_user_adds_a_language(folder):
    rules = "key = [['sch$', 's']]\nmaybe = [['sch$', 's', 0.5]]\n[phrases]\nsee = ['zie']\n"
    (folder / "nl.toml").write_text(rules, encoding="utf-8")
    (article,) = understand([Entry("e", "Mensch", "zie Persoon.")], Edition("work", "Work", "nl-x-added"))
    assert (article.form, article.divisions[0].word, article.divisions[0].see) == ("stub", "Mens", ("Persoon",))
    assert key_version("nl-x-added") != key_version("und")


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"words = [", "Invalid"),
        (b"wrods = {}", "unknown field `wrods`"),
        (b"format = 2", "format"),
        (b"always = [['(', 'a']]", "not a valid regular expression"),
        (b"always = [['a', '\\1']]", "not a valid regular expression"),
        (b"[phrases]\nsea = ['x']", "no kind of phrase called sea"),
        (b"[phrases]\nsee = ['(x)']", "capturing group"),
        (b"[phrases]\nsee = ['@see']", "or its own"),
        ("# ü".encode("cp1252"), "not in UTF-8"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(folder, contents, cause):
    (folder / "qq.toml").write_bytes(contents)
    with pytest.raises(InputError, match=f"qq.toml: .*{cause}"):
        load_language("qq-x-faulty")


def test_a_missing_folder_is_an_error(folder, monkeypatch):
    monkeypatch.setenv("KG_LANGUAGES", str(folder / "absent"))
    with pytest.raises(InputError, match="not a folder"):
        rules_digest()
