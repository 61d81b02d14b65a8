"""Estimate who benefits from a treatment.

    model = tatee.fit(df, treatment="offer", outcome="churned", cluster="store")
    model.predict(new_df, interval=True)

Each function runs the ``tatee`` command, and its keyword options are that command's flags:
``lower_is_better=True`` is ``--lower-is-better``. ``print(tatee.options("fit"))`` lists them.
"""

from ._command import Error, Notice, Option, options
from ._model import Model, fit, load
from ._policy import Policy, policy
from ._tables import Search, diagram, scores, search

__all__ = [
    "Error",
    "Model",
    "Notice",
    "Option",
    "Policy",
    "Search",
    "diagram",
    "fit",
    "load",
    "options",
    "policy",
    "scores",
    "search",
]
