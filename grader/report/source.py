"""Source code as highlighted lines. A page that shows them needs `asset("source.css")`."""

from html import escape

from markupsafe import Markup

from grader.text import printable

LARGEST_TO_HIGHLIGHT = 200_000


def highlighted(source: str, name: str = ".py") -> list[Markup]:
    """One piece of markup for each line. Only a file whose `name` says that it is Python is coloured."""
    from pygments.lexers.python import PythonLexer  # late, since most reports show no code
    from pygments.token import Comment, Keyword, Name, Number, Operator, String

    source = printable(source)
    if not name.endswith(".py") or len(source) > LARGEST_TO_HIGHLIGHT:
        return [Markup(escape(line)) for line in source.split("\n")]
    classes = {Comment: "c", String: "s", Number: "n", Keyword: "k", Operator.Word: "k"}
    classes |= {Name.Function: "d", Name.Class: "d"}
    lines: list[list[str]] = [[]]
    for _, token, text in PythonLexer().get_tokens_unprocessed(source):
        kind = next((classes[family] for family in token.split() if family in classes), "")
        for place, part in enumerate(text.split("\n")):
            if place:
                lines.append([])
            if part:
                lines[-1].append(f'<i class="{kind}">{escape(part)}</i>' if kind else escape(part))
    return [Markup("".join(parts)) for parts in lines]
