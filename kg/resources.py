"""The folders that the wheel carries inside `kg`, and a checkout keeps beside it."""

from pathlib import Path
from typing import Literal


def resource(name: Literal["ontologies", "queries", "examples"]) -> Path:
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def read_query(name: str) -> str:
    return (resource("queries") / f"{name}.rq").read_text(encoding="utf-8")
