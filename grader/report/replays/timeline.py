"""Which parts of a replay show in which frames.

Every frame is in the page, and the script only hides and shows parts. So the frame that a reader sees
without JavaScript, or in print, is made by the same code as all the others.
"""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from markupsafe import Markup

Part = TypeVar("Part", bound=Hashable)

MOST_FRAMES = 200


def window(count: int, opening: int) -> range:
    """The frames to include. A runaway search is cut down to those around the opening one."""
    first = max(0, min(opening - MOST_FRAMES * 3 // 4, count - MOST_FRAMES))
    return range(first, min(count, first + MOST_FRAMES))


class Timeline(Generic[Part]):
    def __init__(self, frames: range, opening: int) -> None:
        self.frames, self.opening = frames, opening
        self.spans: dict[Part, list[list[int]]] = {}
        self._held: dict[Hashable, list[int]] = {}

    def show(self, part: Part, frame: int) -> None:
        """In this frame alone. Frames must be given in order."""
        spans = self.spans.setdefault(part, [])
        if spans and spans[-1][1] >= frame - 1:
            spans[-1][1] = frame
        else:
            spans.append([frame, frame])

    def hold(self, slot: Hashable, part: Part, frame: int) -> None:
        """Shows a part from this frame on, until another part takes its slot."""
        span, spans = self._held.get(slot), self.spans.setdefault(part, [])
        if span is not None and spans and spans[-1] is span:
            return
        if span is not None:
            span[1] = frame - 1
        self._held[slot] = [frame, self.frames[-1]]
        spans.append(self._held[slot])

    def parts(self) -> list[tuple[Part, Markup]]:
        """Each part that is ever seen, with the attributes that tell the script when."""
        timed = []
        for part, spans in self.spans.items():
            seen = [
                (first, last)
                for first, last in spans
                if max(first, self.frames[0]) <= min(last, self.frames[-1])
            ]
            if seen:
                hidden = "" if any(first <= self.opening <= last for first, last in seen) else " hidden"
                timed.append((part, Markup(f'data-at="{" ".join(f"{a}-{b}" for a, b in seen)}"{hidden}')))
        return timed

    def svg(self, draw: Callable[[Part], str] = str) -> str:
        return "".join(f"<g {when}>{draw(part)}</g>" for part, when in self.parts())
