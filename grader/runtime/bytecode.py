"""Quick questions about compiled code, so that most files never need a syntax tree."""

from collections.abc import Iterator
from opcode import EXTENDED_ARG, opmap
from types import CodeType

IMPORT_NAME, IMPORT_FROM = opmap["IMPORT_NAME"], opmap["IMPORT_FROM"]


def blocks(code: CodeType) -> list[CodeType]:
    """The code, and that of every function and class inside it."""
    found = [code]
    for block in found:
        found += [constant for constant in block.co_consts if type(constant) is CodeType]
    return found


def imports(code: CodeType) -> Iterator[tuple[str, str]]:
    """(module, "") for each import, then (module, name) for each name taken from it."""
    raw = code.co_code
    if IMPORT_NAME not in raw[::2]:
        return
    module, carried = "", 0
    for operation, argument in zip(raw[::2], raw[1::2], strict=True):
        if operation == IMPORT_NAME:
            module = code.co_names[carried | argument]
            yield module, ""
        elif operation == IMPORT_FROM:
            yield module, code.co_names[carried | argument]
        carried = (carried | argument) << 8 if operation == EXTENDED_ARG else 0
