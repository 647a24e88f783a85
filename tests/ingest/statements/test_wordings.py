import pytest

from ingest.statements.reading import read_statements


def values(property, text, language, name="Xanten"):
    return {statement.value for statement in read_statements(text, language, name) if statement.property == property}


@pytest.mark.parametrize(
    ("property", "text", "language", "expected"),
    [
        ("located_in", "a grove near the city of Patna in India.", "en", {"India"}),
        ("located_in", "a town in the province of La Marche.", "en", {"La Marche"}),
        ("located_in", "a town in the department of Seine and Oise, near Paris.", "en", {"Seine and Oise"}),
        ("located_in", "a town in the department of the Mouths of the Rhone.", "en", {"Mouths of the Rhone"}),
        ("located_in", "a town in the department of the Coasts of the North.", "en", {"Coasts of the North"}),
        ("located_in", "a village in the Vale of Clwyd, in Wales.", "en", {"Vale of Clwyd", "Wales"}),
        ("located_in", "a town in the circle of the lower Rhine, in Germany.", "en", {"lower Rhine", "Germany"}),
        ("on_water", "a town of Holland, on the lower Rhine.", "en", {"Rhine"}),
        ("on_water", "a town of France, at the mouth of the Rhone.", "en", {"Rhone"}),
        ("on_water", "a town of France, at the Mouth of the Rhone.", "en", {"Mouth of the Rhone"}),
        ("located_in", "une des petites Antilles ; au Danemark ; 900 h.", "fr", {"Antilles", "Danemark"}),
        ("located_in", "île de la Polynésie, au N. des Fidji.", "fr", {"Polynésie"}),
        ("located_in", "Stadt im bayr. Regbez. Niederbayern.", "de", {"Niederbayern"}),
        ("on_water", "a town of Hesse, between Mentz and Fulda, on the river Kinzig.", "en", {"Kinzig"}),
        ("on_water", "a town of Hesse, on the rivers Lahn, Ohm, and Dill.", "en", {"Lahn", "Ohm", "Dill"}),
        ("on_water", "a town of Hesse. It has a good trade, and is seated on the Lahn.", "en", {"Lahn"}),
        ("on_water", "a town of Hesse. The Lahn runs through it.", "en", {"Lahn"}),
        ("on_water", "a county of Wales, bounded by Radnor, on the south by the Severn.", "en", set()),
        ("on_water", "Hafenstadt in Italien, am Adriatischen Meer.", "de", {"Adriatischen Meer"}),
        ("capital_of", "a city of Spain, in Murcia, of which it is the capital.", "en", {"Murcia"}),
        ("capital_of", "Hauptstadt der gleichnamigen ital. Provinz.", "de", {"Xanten"}),
        ("capital_of", "Hauptstadt der preuß. Provinz Posen.", "de", {"Posen"}),
        ("on_water", "Stadt in Sachsen, am Einfluß der Ilm in die Saale.", "de", {"Ilm", "Saale"}),
        ("flows_into", "l. Nebenfl. des Rheins, 80 km lang.", "de", {"Rhein"}),
        ("type", "a town of Hesse, with a citadel, an ancient palace, and two gates.", "en", {"town"}),
    ],
)
def test_a_place_is_located_in_many_wordings(property, text, language, expected):
    assert values(property, text, language) == expected


@pytest.mark.parametrize(
    ("property", "text", "language", "expected"),
    [
        ("born", "a Greek philosopher, born at Cyme, flourished about 300 B.C.", "en", set()),
        ("born", "Xanten, Königin von Polen. Die Königin Xanten wurde den 3. Mai 1702 geboren.", "de", {1702}),
        (
            "born",
            "(Jean), marin breton. Il prit Brest (1600-1660). — Paul, son fils, le suivit (1630-1690).",
            "fr",
            {1600},
        ),
        ("born", "roi de Suède de 1700 à 1710. Il perdit la Livonie (1680-1710).", "fr", {1680}),
        ("died", "Maler, geb. 2. Mai 1820 in Ulm, gest. das. 3. Juni 1880.", "de", {1880}),
        ("spouse_of", "Sängerin, seit 1850 Gattin Karl Hartmanns.", "de", {"Karl Hartmann"}),
        ("spouse_of", "fille de Raoul, femme du roi de France Robert.", "fr", {"Robert"}),
        ("spouse_of", "reine de Naples. Elle épousa, en 1400, Jean d'Anjou.", "fr", {"Jean d'Anjou"}),
        ("child_of", "Tochter des deutschen Kaisers, Otto II., lebte in Rom.", "de", {"Otto II."}),
        ("child_of", "a nymph. She is said to have been the daughter of Nereus.", "en", {"Nereus"}),
        ("child_of", "a poet. He was the son of John Gray and his wife Ann Hill.", "en", {"John Gray", "Ann Hill"}),
        ("spouse_of", "a poet. He was the son of John Gray and his wife Ann Hill.", "en", set()),
        ("died", "Xanten, 2nd Earl of Rye, (c. 1300 - 2 May 1360) was an English soldier.", "en", {1360}),
        ("sibling_of", "dieu grec. Il était fils de Zeus et de Léto, frère de Diane.", "fr", {"Diane"}),
        ("type", "a general who served under Hiero, the tyrant of Syracuse. He fell there.", "en", {"general"}),
        (
            "gender",
            "in Mythology, a deity. Pliny, in his history, says that this goddess had a grove.",
            "en",
            {"female"},
        ),
        ("type", "griech. Philosoph, geb. 300 v. Chr.", "de", {"Philosoph"}),
        ("gender", "une des trois Parques.", "fr", {"female"}),
    ],
)
def test_a_life_is_read_in_many_wordings(property, text, language, expected):
    assert values(property, text, language) == expected


@pytest.mark.parametrize(
    ("name", "text", "language", "expected"),
    [
        ("Xantines", "a company of nuns, begun at Pavia by Anna Rossi, countess of Lodi. They fast.", "en", set()),
        ("Legate", "a bishop in the Romish church. The legate takes precedence of all.", "en", set()),
        ("Fusilier", "a foot-soldier in the French army, who carries a light musket.", "en", set()),
        ("Xenium", "in heathen antiquity, a present made to some deity.", "en", set()),
        ("Xanthus", "a learned grammarian. He wrote a book on mythology.", "en", {"person"}),
        ("Xanthe", "(saint), centurion romain. Fête le 3 mai.", "fr", {"person"}),
        ("Xanthe", "personnage perse du ve siècle av. J.-C.", "fr", {"person"}),
        ("Xanthe", "héros d'un roman de Lesage.", "fr", {"figure"}),
        ("Xanthe", "troisième roi légendaire d'Albe (900-850 av. J.-C.).", "fr", {"figure"}),
        ("Xanthe", "architecte grec, qui bâtit un palais sous la mer (Myth.). V. Icare.", "fr", {"figure"}),
        ("Xanthie", "ancien nom de la Lycie.", "fr", {"place"}),
    ],
)
def test_individuals_are_told_from_figures_and_offices(name, text, language, expected):
    assert values("kind", text, language, name) == expected
