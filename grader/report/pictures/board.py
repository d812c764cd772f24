"""Draws a puzzle or a game position."""

from markupsafe import Markup

from grader.report.pictures.svg import canvas, element, group, rectangle, text, text_width
from grader.scenes import BoardPicture

LINE = 15


def board_svg(picture: BoardPicture) -> Markup:
    """A cell's `data-node` is row * width + column."""
    rows, columns = len(picture.cells), max(map(len, picture.cells), default=0)
    labels = [label for row in picture.cells for label in row if label]
    side = round(max([40 if columns <= 6 else 32, *(text_width(label, 17) + 10 for label in labels)]))
    marked = set(picture.marked_cells)
    cells = [
        _cell(
            label,
            row * columns + column,
            (column + 0.5) * side,
            (row + 0.5) * side,
            side,
            (row, column) in marked,
        )
        for row, line in enumerate(picture.cells)
        for column, label in enumerate(line)
        if label is not None
    ]
    left = max((text_width(label, 12) + 8 for label in picture.row_labels), default=0) + 3
    top = max((len(label.split()) * LINE + 4 for label in picture.column_labels), default=0) + 3
    frame = (-left, -top, columns * side + left + 3, rows * side + top + 3)
    parts = [*cells, _boxes(picture.box, rows, columns, side), *_margins(picture, side)]
    return canvas("board", picture.caption or f"A board of {rows} by {columns} cells", frame, parts)


def _cell(label: str, index: int, x: float, y: float, side: float, marked: bool) -> str:
    filled = label == "#"
    parts = [rectangle("shape filled" if filled else "shape", x, y, side, side)]
    if marked:
        parts.append(rectangle("ring", x, y, side - 5, side - 5, 4))
    parts.append(text("name", x, y, "" if filled else label))
    return group("node marked" if marked else "node", parts, data_node=index)


def _boxes(box: int, rows: int, columns: int, side: int) -> str:
    if box <= 0:
        return ""
    across = (f"M0,{row * side}h{columns * side}" for row in range(0, rows + 1, box))
    down = (f"M{column * side},0v{rows * side}" for column in range(0, columns + 1, box))
    return element("path", "boxes", d="".join([*across, *down]))


def _margins(picture: BoardPicture, side: int) -> list[str]:
    """A column's label is stacked word by word, as a nonogram's clues are."""
    beside = [
        text("aside end", -7, (row + 0.5) * side, label) for row, label in enumerate(picture.row_labels)
    ]
    above = [
        text("aside", (column + 0.5) * side, -11 - height * LINE, word)
        for column, label in enumerate(picture.column_labels)
        for height, word in enumerate(reversed(label.split()))
    ]
    return beside + above
