"""Making a workbook need no add-in: every call becomes built-in formulas, or a frozen value that checks its inputs.

`sharer` takes each formula of a name, a rule, a cell or a table column through these steps:

1. `workbook.references` resolves its names and table references, and finds our calls in any host's spelling.
2. `faults` asks whether a plain form would give the same answer. `one_value` proves that no argument is a range,
   and `calculator` works out what each argument holds now, in the engine that `share` is given.
3. If it would, `xlsx.rewriter` makes the formula plain, and it stays live.
4. If not, `freezer` keeps its value behind a check that its `precedents` are unchanged. A long check goes on the
   `check_sheet`.
5. `workbook.edits` writes the cells, `spills` mends references to arrays that have ended, and our LAMBDAs and
   the links to the add-ins are taken out. The `outcome` says what was frozen, and why.
"""

from xlhyper.xlsx.share.outcome import Outcome
from xlhyper.xlsx.share.sharer import share

__all__ = ["Outcome", "share"]
