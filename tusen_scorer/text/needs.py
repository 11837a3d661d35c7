"""What a side needs, what threatens it, and where its total came from, as sentences."""

from tusen_scorer.scoring.needs import Dangers, Fall, Needs, dangers_of
from tusen_scorer.scoring.origins import Source
from tusen_scorer.scoring.table import Position, Table

from .numbers import plain, signed
from .translator import Translator, later

_SOURCES = {
    Source.START: later("Carried over"),
    Source.BIDS_MADE: later("Bids made"),
    Source.BIDS_FAILED: later("Bids failed"),
    Source.COUNTED: later("Card points and marriages"),
    Source.TALON: later("The talon, as dealer"),
    Source.OWN_WRITE_OFFS: later("Own write-offs"),
    Source.WRITE_OFF_PAY: later("Others' write-offs"),
    Source.ADJUSTMENTS: later("Adjustments"),
    Source.FROZEN: later("Held back by the barrel"),
    Source.FINES: later("Fines"),
    Source.FALLS: later("Falls from the barrel"),
    Source.SET_BY_TABLE: later("Set by the table"),
    Source.DUMP_TRUCK: later("The dump truck"),
}
_HELD_BACK = {"lock": later("Held back by the lock"), "cap": later("Held back by the cap")}


def source_name(t: Translator, source: Source, endgame: str = "barrel") -> str:
    """`endgame` is the table's, so that a game is told only of the barrel, lock or cap that it has."""
    if source is Source.FROZEN and endgame in _HELD_BACK:
        return t(_HELD_BACK[endgame])
    return t(_SOURCES[source])


def needs_lines(t: Translator, needs: Needs, dangers: Dangers | None = None) -> list[str]:
    """What a side needs and what it should beware of, the most pressing first. What is free is left out."""
    dangers, lines = dangers or Dangers(), []
    if needs.winning_bid:
        lines.append(t("A made bid of {bid} wins.", bid=needs.winning_bid))
    if needs.barrel_bid and needs.barrel_bid != needs.winning_bid:
        lines.append(t("A made bid of {bid} reaches the barrel.", bid=needs.barrel_bid))
    if dangers.fall:
        lines.append(tries_text(t, dangers.fall))
    elif needs.tries_left is not None:
        lines.append(_tries_left(t, needs.tries_left))
    lines.append(t.plural("{n} point to the target.", "{n} points to the target.", needs.to_target))
    if dangers.locked or dangers.below_cap == 0:
        lines.append(t("From here on, only declaring adds to the total."))
    elif dangers.below_cap:
        lines.append(
            t("Without declaring, the total can rise by {points} at most.", points=dangers.below_cap)
        )
    if needs.zero_cost:
        lines.append(t("The next zero costs {points}.", points=needs.zero_cost))
    if needs.write_off_cost:
        lines.append(t("The next write-off costs at least {points}.", points=needs.write_off_cost))
    if dangers.write_offs_left == 0:
        lines.append(t("No write-off is left."))
    elif dangers.write_offs_left:
        lines.append(t.plural("{n} write-off is left.", "{n} write-offs are left.", dangers.write_offs_left))
    return lines


def reset_lines(t: Translator, dangers: Dangers) -> list[str]:
    """A warning for each way in which the total could soon go back to 0."""
    lines = []
    if dangers.next_fall_resets:
        lines.append(t("The next fall from the barrel takes the total back to 0."))
    if dangers.to_dump_truck is not None:
        points, total = signed(dangers.to_dump_truck), plain(dangers.dump_truck)
        lines.append(t("Exactly {points} makes {total}, which goes back to 0.", points=points, total=total))
    return lines


def reset_warning(t: Translator, table: Table, position: Position, side: int) -> str:
    """A few words for under a total that the next deals could take back to 0, or else an empty text."""
    dangers = dangers_of(table, position, side)
    if dangers.next_fall_resets and position.standings[side].on_barrel:
        return t("A fall → 0")
    if dangers.to_dump_truck is not None:
        return f"{signed(dangers.to_dump_truck)} = {plain(dangers.dump_truck)} → 0"
    return ""


def tries_text(t: Translator, fall: Fall) -> str:
    """How many tries are left on the barrel, what uses them, and what follows the last."""
    if fall.spared_as_sitter:
        used = t("Every deal uses one, whoever declares, unless the player sits it out.")
    else:
        used = t("Every deal uses one, whoever declares.")
    then = t("After the last, the total falls to {total}.", total=plain(fall.total))
    return f"{_tries_left(t, fall.tries_left)} {used} {then}"


def _tries_left(t: Translator, tries: int) -> str:
    return t.plural("{n} try is left on the barrel.", "{n} tries are left on the barrel.", tries)
