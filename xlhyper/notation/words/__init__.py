"""The words that say what a card does for mana. Each reader builds on the one before: `ways`, `lands` and `spells`.

source = face {OR face} | kind cost [THEN cost] ":" effect [AND HELP help] [AND DRAW draw]
face   = way {"," way | "," n LESS [FOR kinds]}, with any of these after any way:
         TYPED | BASIC | LEGENDARY | one of SORTS | SPREADS | HELPS help | FROM sought
         | TAPPED | FAST [n] | SLOW [n] | CHECK [n] [colors] | BATTLE [n] | REVEAL | VERGE | EARLY n | SHOWS kinds
         | BOUNCE lands | SACRIFICES n lands | COSTS n | EXILES kinds | SAGA | FLEETING | NEEDS signs
         | (SEARCH | CYCLES) cost ":" find {AND find}
way    = mana [ALIKE | CHOSEN | BORROWED | WHEN NEW] [EACH signs] [WITH [n] signs {AND [n] signs}]
         [TAPPING CREATURE] [PAYING cost] [ONCE | n TIMES] [SACRIFICED] [FOR kinds]
effect = as `spells.py` has it for each kind
draw   = n [OF n] [DISCARD n] [FOR kinds]
help   = (LANDS | one of SORTS) (UNTAP | MAKE colors)
lands  = [UNTAPPED] [colors]
find   = mana [ALIKE] [FROM sought] [TAPPED | TO HAND]
sought = [UNTAPPED] (ANY | [BASIC] [signs])
signs  = sign {"/" sign}, where each is colors, colors SOURCE, BASIC, LANDS, DROP or one of SORTS
kinds  = word {word} {"/" word {word}}
mana   = NONE | colors {"+" colors}
"""
