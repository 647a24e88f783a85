"""The one error that users are meant to read."""

from os import PathLike


class InputError(Exception):
    """Something that the user can put right. The command prints it as one line, without a traceback."""

    @classmethod
    def at(cls, file: str | PathLike[str], cause: str, line: int | None = None) -> "InputError":
        return cls(f"{file}, line {line}: {cause}" if line else f"{file}: {cause}")

    @classmethod
    def needs_extra(cls, purpose: str, extra: str) -> "InputError":
        return cls(f'{purpose} needs the extra "{extra}": in the checkout, run pip install ".[{extra}]"')
