"""Cards with their conditions taken as met. The search's bounds are those of such cards."""

from dataclasses import dataclass

from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.sources import Face, Find, Land, spread_by
from xlhyper.odds.mana.spells import Spell, Step
from xlhyper.odds.mana.ways import NO_COLORS, Way


@dataclass(frozen=True)
class _JustAStep(Spell):
    """Effects that do the same are the same, so that more games meet in one position."""

    does: Step

    @property
    def step(self):
        return self.does


def is_plain(card):
    """Whether its mana hangs on no other card, but for how a land enters and for a verge."""
    if isinstance(card, Land):
        return not any(face.ways or face.fetches or face.bounce or face.spreads for face in card.faces)
    step = card.step
    return step == Step(step.now, step.later, step.finds) and not any(find.fetches for find in step.finds)


def is_slow(card):
    """Whether it can give no mana on the turn that it is drawn."""
    if isinstance(card, Land):
        return card.is_slow
    step = card.step
    at_once = step.now or (step.reserves and not step.waits) or (step.leaves and not is_slow(step.leaves))
    return not at_once and all(find.tapped for find in step.finds)


def at_best(card, lands):
    """A plain card that gives no less than this one does beside these lands."""
    if isinstance(card, Land):
        return Land(tuple(dict.fromkeys(best for face in card.faces for best in _faces_at_best(face, lands))))
    step = _changed(card.step, lambda mana: mana, lambda find: _find_at_best(find, lands))
    leaves = step.leaves and at_best(step.leaves, lands)
    return _JustAStep(card.cost._replace(traits=frozenset()), step._replace(leaves=leaves))


def without_colors(card):
    """As if all mana were alike, and every condition on other lands' types were met."""
    if isinstance(card, Land):
        faces = (
            Face(_colorless(face.mana), tapped=face.tapped, fast=face.fast, slow=face.slow, bounce=face.bounce)
            for face in card.faces
        )
        return Land(tuple(dict.fromkeys(faces)))
    step = _changed(card.step, _colorless, lambda find: find._replace(mana=_colorless(find.mana)))
    return _JustAStep(Cost(card.cost.mana), step._replace(leaves=step.leaves and without_colors(step.leaves)))


def _faces_at_best(face, lands):
    spread = spread_by(lands)
    if face.fetches:
        found = [side for land in face.fetches.among(lands, face.colors) for side in land.faces]
        at_once = [side for side in found if not side.tapped]
        # A land that was found tapped may be returned to the hand, and then played untapped.
        can_be_replayed = any(side.bounce for land in lands for side in land.faces)
        entry = Face(()) if can_be_replayed else face.entry
        return [_best_of(at_once, spread, entry), _best_of(found, spread, Face((), tapped=True))]
    if not (face.ways or spread):
        return [face]
    return [_best_of([face], spread, face.entry)._replace(bounce=face.bounce)]


def _find_at_best(find, lands):
    found = find.fetches.among(lands, NO_COLORS.union(*find.mana)) if find.fetches else [find.land]
    best = _best_of([face for land in found for face in land.faces], spread_by(lands), Face(()))
    return Find(best.mana, find.tapped, find.to_hand) if find.fetches or spread_by(lands) else find


def _best_of(faces, spread, entry):
    most = max([bool(spread), *(face.most for face in faces)])
    mana = (spread.union(*(face.colors for face in faces)),) * most
    types = NO_COLORS.union(*(face.types for face in faces))
    return entry._replace(mana=mana, types=types, basic=any(face.basic for face in faces))


def _changed(step, mana, find):
    """The step with other mana and finds, and with nothing asked in return."""
    reserves = tuple(each._replace(ways=(Way(mana(each.at_most)),)) for each in step.reserves)
    finds = tuple(map(find, step.finds))
    return step._replace(now=mana(step.now), later=mana(step.later), finds=finds, reserves=reserves, gives_up="")


def _colorless(mana):
    return (frozenset("C"),) * len(mana)
