"""The first home of `Posed`. Its public home is `grader.authoring`."""

from grader.kinds.search.case import Posed

__all__ = ["Posed"]
