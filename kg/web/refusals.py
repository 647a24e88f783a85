"""Says why a page on which a person decides has refused a request."""

from werkzeug.exceptions import HTTPException

from ingest.errors import InputError


def status_and_cause(error: InputError | HTTPException | OSError, file_problem: str) -> tuple[int, str]:
    """Give the HTTP status and the cause in words. `file_problem` says which file an `OSError` is about."""
    if isinstance(error, HTTPException):
        return error.code or 500, error.description or ""
    if isinstance(error, OSError):
        return 500, f"{file_problem} ({error.strerror})"
    return 400, str(error)
