"""The options that say how a sheet is read, which `import` and `score` share."""

import csv
import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from tusen_scorer.game.sheet_layout import (
    Choices,
    DateOrder,
    Ending,
    HiddenRows,
    Numbers,
    Parting,
    Shape,
    WhichTotals,
    Zeros,
)
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.text.translator import later

_OPTIONS: dict[str, tuple[Any, str | None, str]] = {
    "encoding": (str, "NAME", later("The file's encoding, such as cp1251.")),
    "players": (str, "A,B,C", later("A sheet's players. Other columns of numbers are left out.")),
    "numbers": (Numbers, None, later("What the numbers in a sheet's player columns are.")),
    "dates": (DateOrder, None, later("How to read a date such as 11/8/18.")),
    "games": (Parting, None, later("What to do where a new game may or may not begin.")),
    "mode": (Mode, None, later("How a sheet's games were played.")),
    "totals": (WhichTotals, None, later("What stands where a sheet's own totals and the rules disagree.")),
    "shape": (Shape, None, later("Whether a sheet's players are columns, rows, or names beside scores.")),
    "zeros": (Zeros, None, later("What 0 means in a sheet of results.")),
    "hidden": (HiddenRows, None, later("What to do with a workbook's hidden rows.")),
    "ending": (Ending, None, later("What became of a game that stops just short of the target.")),
}
"""For each field of `Choices` that is a flag: its type, its placeholder and its help."""


def with_sheet_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command all the options, which reach it as one argument, `choices`."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: arguments.pop(f"sheet_{name}") for name in _OPTIONS}
        if given["players"] is not None:
            names = csv.reader([" ".join(given["players"].splitlines())], skipinitialspace=True)
            given["players"] = tuple(filter(None, map(str.strip, next(names))))
        command(**arguments, choices=Choices(**given))

    parameters = [own for own in inspect.signature(command).parameters.values() if own.name != "choices"]
    for name, (kind, metavar, words) in _OPTIONS.items():
        option = typer.Option(f"--{name}", metavar=metavar, case_sensitive=False, help=words)
        annotation: Any = Annotated[kind | None, option]
        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters.append(inspect.Parameter(f"sheet_{name}", keyword, default=None, annotation=annotation))
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    return run
