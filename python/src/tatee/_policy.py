"""A rule for whom to treat."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._command import Option, place, run, scratch
from ._frames import Frame, parquet, study_flags
from ._model import framed


@dataclass(frozen=True, repr=False)
class Policy:
    """The result of `policy`."""

    summary: dict[str, Any]
    """What ``tatee policy --json`` prints: the rule, what each choice is worth, and which is recommended."""
    page: str
    """The report, as one self-contained page."""

    @property
    def sql(self) -> str:
        """The rule as a CASE expression. Use it only if it is what is recommended."""
        return str(self.summary["sql"])

    def __repr__(self) -> str:
        return f"Recommended: {json.dumps(self.summary['recommended'])}\nThe rule:\n{self.sql}"

    def _repr_html_(self) -> str:
        return framed(self.page)


def policy(data: Frame, *, treatment: str, outcome: str, **options: Option) -> Policy:
    """Learn a rule of a few questions. Give ``higher_is_better=True`` or ``lower_is_better=True``."""
    with scratch() as folder:
        page: Path = place(options, "report", folder)
        output: bytes = run(["policy", "-", *study_flags(data, treatment, outcome, options), "--json"], parquet(data))
        return Policy(json.loads(output), page.read_text(encoding="utf-8"))
