"""Your moves let a block slide up against the next one, which changes the row's clue.

Hint: The cell beside the block is empty. Is that enough?
"""

import re
from collections.abc import Iterator


def slides(row: str) -> Iterator[str]:
    for block in re.finditer("#+", row):
        before, after = row[: block.start()], row[block.end() :]
        if before:
            yield before[:-1] + block[0] + "." + after
        if after:
            yield before + "." + block[0] + after[1:]
