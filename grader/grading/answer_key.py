"""The answer key: every task's cases, with the reference's run of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.results import Advice


@dataclass(frozen=True, eq=False)
class Case:
    content: Any
    family: str
    checks: tuple[str, ...]
    """The task's checks that it covers."""
    only: str = ""
    """The check that any fault on it costs, if its case set names one."""
    hidden: bool = False
    compare: bool = False
    reference: bytes | None = None
    """The reference's record."""
    reference_is_faultless: bool = False
    """That record earned neither a fault nor a note, so an identical one need not be judged."""
    standard: bool = False
    """Whether the standard suite brought it."""


@dataclass(frozen=True)
class TaskKey:
    weights: Mapping[str, float]
    public: tuple[Case, ...]
    hidden: tuple[Case, ...]
    examples: tuple[Case, ...] = ()
    """The kind's known small cases. These, the spares and the probes are never marked."""
    spares: tuple[Case, ...] = ()
    """From the hidden cases' generators, but not from the secret, so they can be shown."""
    probes: tuple[Case, ...] = ()
    signatures: Mapping[str, str] = field(default_factory=dict)
    """From a digest of behaviour to the planted mistake that behaves so."""
    left_out: Mapping[str, str] = field(default_factory=dict)
    """The checks that the task would have in another interface, each with the reason."""


@dataclass(frozen=True)
class Key:
    """It holds no code of the reference or of any mistake."""

    tasks: Mapping[str, TaskKey]
    support: Mapping[str, bytes] = field(default_factory=dict)
    fallback: Mapping[str, bytes] = field(default_factory=dict)
    advice: Mapping[str, Advice] = field(default_factory=dict)
    reference: str = ""
    """Which of the assignment's references follows its conventions."""
    public_only: bool = False
