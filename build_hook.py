"""Copies the shipped assignments, solutions and student template into the wheel, as data."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SHIPPED = ("assignments", "reference", "student_template")


class ShippedFiles(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # reads them from the checkout
            return
        root = Path(self.root)
        for folder in SHIPPED:
            for path in (root / folder).rglob("*"):
                if path.is_file() and "__pycache__" not in path.parts:
                    target = f"grader/shipped/{path.relative_to(root).as_posix()}"
                    build_data["force_include"][str(path)] = target
