"""What the package raises, and what it warns of."""

from __future__ import annotations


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


class CheckWarning(UserWarning):
    """The Monte Carlo cross-check disagrees with a result."""
