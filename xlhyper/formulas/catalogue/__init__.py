"""The catalogue: every function, declared once."""

from xlhyper.formulas import in_cells
from xlhyper.formulas.catalogue import goals, groups, lists, mana, mulligans, one_kind, turns

TOPICS = tuple(module.TOPIC for module in (lists, one_kind, groups, turns, mulligans, goals, mana, in_cells))
CATALOGUE = {function.name: function for topic in TOPICS for function in topic.functions}

# What the guide teaches, in its order. The reference page and the Function Wizard show these first.
COMMON = (
    *("HYPER_ATLEAST", "HYPER_BY_TURN", "MULTI_HYPER_ATLEAST", "HYPER_WHY", "LAND_DROPS", "SOURCES_NEEDED"),
    *("LIST_NOTES", "LIST_COUNT", "LIST_ODDS", "LIST_CASTABLE", "LIST_TRY", "LIST_TRADES", "LIST_HAND"),
)
