"""The function reference page."""

from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import CATALOGUE, COMMON, TOPICS
from xlhyper.formulas.declarations import Function
from xlhyper.formulas.portable.lambdas import LAMBDAS
from xlhyper.notation.cells import percent
from xlhyper.xlsx.constants import example_call

_HEAD = """<!-- Made from the catalogue by `python -m tools.rebuild`. -->
# Functions

New here? [The guide](guide.md) teaches the common functions, which come first.

An argument in `[brackets]` may be left out. A range in place of a single value gives a grid.
[The model](model.md) has the rules that all functions share, the query language and the limits.

In Python each is in lower case, takes lists for ranges and `None` for an omitted argument, and raises
`xlhyper.FormulaError` where a cell shows an error. Its `code` is that error, and its message the reason.

```python
import xlhyper

xlhyper.hyper_atleast(60, 24, 7, 2)  # 0.8573441200898213
xlhyper.hyper_mean(60, [15, 30], 8)  # [2.0, 4.0]
```

*Table* marks the functions that fill several cells. In Calc, enter them with Ctrl+Shift+Enter, and a grid too.
*Plain* marks those that stay live in a [shared workbook](sharing.md), and *LAMBDA* those that
[Excel 365 can have with nothing installed](installing.md#excel-365-with-nothing-installed).
"""


def reference_page() -> str:
    """docs/functions.md: an index, the common functions, and then the others by topic."""
    sections = {"Common functions": [CATALOGUE[name] for name in COMMON]}
    for topic in TOPICS:
        sections[topic.title] = [function for function in topic.functions if function.name not in COMMON]
    index = "| Topic | Functions |\n|---|---|\n"
    entries = []
    for title, functions in sections.items():
        links = ", ".join(f"[{function.name}](#{function.name.lower()})" for function in functions)
        index += f"| {title} | {links} |\n"
        entries += [f"## {title}\n", *map(_entry, functions)]
    return "\n".join([_HEAD, index, *entries])


def _entry(function: Function) -> str:
    marks = {"Table": function.returns == "table", "Plain": function.plain, "LAMBDA": function.name in LAMBDAS}
    usage = f"`{function.usage}`" + "".join(f" · *{mark}*" for mark, applies in marks.items() if applies)
    arguments = "\n".join(f"- `{argument.name}`: {argument.help}" for argument in function.arguments)
    example = f"{function.example.question.rstrip('?')}: `={example_call(function)}`{_result(function)}"
    return (
        "\n\n".join(filter(None, (f"### {function.name}", usage, function.help, function.details, arguments, example)))
        + "\n"
    )


def _result(function: Function) -> str:
    if function.returns == "table" or not function.arguments:
        return ""
    answer = in_cells.call(function, function.example.arguments)
    shown = {"chance": percent, "number": "{:.2f}".format, "text": "`{}`".format}.get(function.returns, str)
    return f" gives {shown(answer)}"
