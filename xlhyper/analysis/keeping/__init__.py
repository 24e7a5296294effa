"""Keep or mulligan: a hand is played out many times, and weighed against the hands that a mulligan would bring.

scoring.py      What each spell counts for, and so what a hand scores
bottoming.py    Which cards go back after a mulligan
mulligans.py    What this deck's sevens score, and its smaller hands
off_curve.py    The decks that this score does not fit
verdicts.py     The advice on one hand, which `facts.py` gives its reasons
"""
