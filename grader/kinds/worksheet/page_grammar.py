"""The tables and patterns by which answers are read, for the page to read them the same way."""

from typing import Any

from grader.kinds.worksheet import answer_file, parsing, ranges
from grader.kinds.worksheet.boards import position
from grader.kinds.worksheet.concepts import number
from grader.kinds.worksheet.graphs import heuristic, traced
from grader.kinds.worksheet.trees import base, bounds

GRAMMAR: dict[str, Any] = {
    "MAX_ANSWER": answer_file.MAX_ANSWER,
    "COMMENT": answer_file.COMMENT.pattern,
    "PLAIN": parsing.PLAIN,
    "NUMBER": parsing.NUMBER,
    "NOTHING": sorted(parsing.NOTHING),
    "CONNECTIVES": sorted(parsing.CONNECTIVES),
    "RESERVED": sorted(parsing.RESERVED),
    "PUNCTUATION": parsing.PUNCTUATION.pattern,
    "EVERYTHING": sorted(ranges.EVERYTHING),
    "RANGE_SPELLINGS": ranges.SPELLINGS,
    "UNION": ranges.UNION.pattern,
    "CONJUNCTION": ranges.CONJUNCTION.pattern,
    "INTERVAL": ranges.INTERVAL.pattern,
    "AROUND_A_SQUARE": position.AROUND_A_SQUARE.pattern,
    "THOUSANDS": number.THOUSANDS.pattern,
    "FILLER": sorted(heuristic.FILLER),
    "WITNESS_WORKING": heuristic.WORKING.pattern,
    "STATE_WORKING": traced.WORKING.pattern,
    "NOTED_VALUE": base.NOTED_VALUE.pattern,
    "BLANK_BOUND": bounds.BLANK_BOUND.pattern,
}
