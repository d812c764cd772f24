"""What `audit --mutants` prints."""

from collections import Counter
from textwrap import indent, shorten

from grader.grading.audit.mutants.run import Mutation
from grader.grading.audit.mutants.trials import Fate, Mutant
from grader.report.terminal import inert
from grader.text import listing, plural

LONGEST_CODE, LONGEST_FACT = 100, 200
CAUGHT_BY: dict[Fate, str] = {"stopped": "a short time limit", "noted": "a check of no weight"}


def mutation_text(mutation: Mutation, lists_unrefuted: bool = False) -> str:
    """Each case to add with the edits that it would catch, and then the counts."""
    mutants, parts = mutation.mutants, []
    for table in dict.fromkeys(each.table for each in mutants if each.fate == "gap"):
        edits = [
            f"{_edit(each)}\n    {_short(each.fact, LONGEST_FACT)}" for each in mutants if each.table == table
        ]
        told = "this edit is wrong and gets" if len(edits) == 1 else "these edits are wrong and get"
        parts.append("\n".join([f"Gap: {told} full marks:", *edits, "  Add:", indent(table, "    ")]))
    if lists_unrefuted and (edits := [_edit(each) for each in mutants if each.fate == "unrefuted"]):
        parts.append("\n".join(["Full marks, and no further case fails:", *edits]))
    notes = []
    if mutation.costly_tasks:
        notes.append(
            f"Note: no edit was tried in {_tasks(mutation.costly_tasks)}, whose cases take too long."
        )
    if bare := [task for task, count in mutation.further_cases.items() if not count]:
        notes.append(f"Note: no further case could be made for {_tasks(bare)}, so no gap can be found there.")
    parts += ["\n".join(notes), _counts(mutants, lists_unrefuted)]
    return inert("\n\n".join(filter(None, parts)))


def _counts(mutants: list[Mutant], lists_unrefuted: bool) -> str:
    fates = Counter(each.fate for each in mutants)
    ways = ", ".join(f"{fates[fate]:,} by {way}" for fate, way in CAUGHT_BY.items() if fates[fate])
    caught = f"{sum(fates[fate] for fate in ('caught', *CAUGHT_BY)):,} caught{f' ({ways})' if ways else ''}"
    counts = (
        f"{plural(len(mutants), 'edit')}: {caught}, {plural(fates['gap'], 'gap')}, "
        f"and {fates['unrefuted']:,} with full marks that no further case fails."
    )
    return f"{counts} --survivors lists those." if fates["unrefuted"] and not lists_unrefuted else counts


def _edit(mutant: Mutant) -> str:
    edit = mutant.edit
    before, after = (_short(code, LONGEST_CODE) for code in (edit.before, edit.after))
    return f"  {mutant.solution}, {edit.file}:{edit.line}:{edit.column}: `{before}` becomes `{after}`"


def _short(text: str, most: int) -> str:
    return shorten(text, most, placeholder=" ...")


def _tasks(ids: list[str]) -> str:
    return listing(f"`{each}`" for each in ids)
