"""What an author's own code may import. Everything else in `grader` is private."""

from grader.kinds.local.case import LocalCase
from grader.kinds.search.case import Posed

__all__ = ["LocalCase", "Posed"]
