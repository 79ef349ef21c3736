"""What the package raises, and what it warns of."""

from __future__ import annotations

from typing import Any


class Error(ValueError):
    """Bad input. `code` is that of the JSON output; `file` and `line` are None where unknown."""

    def __init__(
        self,
        message: str,
        code: str = "invalid_argument",
        file: str | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.file = file
        self.line = line
        #: Where only some bodies of a model failed, the results of the others.
        self.results: list[Any] = []


class CheckWarning(UserWarning):
    """The Monte Carlo cross-check disagrees with a result."""
