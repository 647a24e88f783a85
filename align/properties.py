"""The properties of statements that are treated alike."""

CONTAINING = ("located_in", "capital_of")
ON_WATERS = ("on_water", "flows_into")
SCENES = ("born_in", "died_in")
