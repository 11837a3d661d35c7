"""Changes to a game in words: its log, and what would follow from a change."""

from collections.abc import Sequence
from dataclasses import replace

from tusen_scorer.game.change import Act, Change, Choice, Details, Occupant, Starts, Subject, note_of
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import in_pairs, side_names
from tusen_scorer.scoring.compare import Comparison, Setback, overriding_rows
from tusen_scorer.scoring.entries import Deal, Entry, Reseating, SaidDeal, Tallies, Totals, as_dealt
from tusen_scorer.scoring.reasons import Doubt
from tusen_scorer.scoring.replay import Replay, Row
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Standing, Table

from .entries import (
    entry_particulars,
    entry_text,
    event_text,
    row_title,
    tallies_by_side,
    tally_text,
    winners_text,
)
from .house_rules import differences_text
from .names import isolated
from .reasons import flag_text
from .translator import Translator, later

_OF_ENTRIES = {
    "add": (later("Deal {number} saved"), later("Row {number} added")),
    "undo": (later("Deal {number} undone"), later("Row {number} undone")),
    "redo": (later("Deal {number} redone"), later("Row {number} redone")),
    "correct": (later("Deal {number} corrected"), later("Row {number} corrected")),
    "insert": (later("Deal {number} inserted"), later("Row {number} inserted")),
    "remove": (later("Deal {number} removed"), later("Row {number} removed")),
    "note": (later("Note on deal {number} changed"), later("Note on row {number} changed")),
    "take_back": (
        later("A change to deal {number} taken back"),
        later("A change to row {number} taken back"),
    ),
}
"""The title for a deal, and for any other row."""
_OF_SEATS = {
    "add": later("New seats"),
    "insert": later("New seats"),
    "redo": later("New seats"),
    "undo": later("New seats removed"),
    "remove": later("New seats removed"),
    "take_back": later("A change of seats taken back"),
}
_OF_DETAILS = {
    "title": later("Title changed"),
    "note": later("Note on the game changed"),
    "started": later("Date changed"),
}


def logged_changes(game: Game) -> list[Change]:
    """The changes that the log shows, oldest first.

    The first saving of an entry is left out, since the sheet shows it. But the log does tell of one that was
    saved in place of an undone one, and of a row of totals or new seats decided at the table.
    """
    told, undone = [], 0
    for change in game.changes:
        # The rows of an imported sheet have no time.
        decided = isinstance(change.after, Totals | Reseating) and change.after.time
        if change.act is not Act.ADD or undone or decided:
            told.append(change)
        if change.act is Act.UNDO:
            undone += 1
        elif change.act in (Act.ADD, Act.REDO) and undone:
            undone -= 1
    return told


def change_title(t: Translator, change: Change, game: Game | None = None) -> str:
    """What was done. Given the `game`, a row is called by the number that it has on the sheet now."""
    subject, taken_back = change.after or change.before, change.act is Act.TAKE_BACK
    match subject:
        case Rules():
            return t("A change of house rules taken back") if taken_back else t("House rules changed")
        case Occupant():
            return (
                t("A change of player taken back") if taken_back else _seat_title(t, change.before, subject)
            )
        case Starts():
            if taken_back:
                return t("A change to the starting totals taken back")
            return t("The starting totals corrected")
        case Details():
            return _details_title(t, change, subject)
        case Choice():
            return t("A version of the game was chosen")
        case None:
            return ""
        case _:
            return _entry_title(t, change, subject, game)


def change_sides(t: Translator, change: Change, names: Sequence[str]) -> tuple[str, str]:
    """What it was and what it became. Either is empty where there was nothing."""
    before, after = change.before, change.after
    return _subject_text(t, before, after, names), _subject_text(t, after, before, names)


def _entry_title(t: Translator, change: Change, entry: Entry, game: Game | None) -> str:
    act = change.act.value
    if change.act is Act.CORRECT and not (change.before and change.after):
        act = "insert" if change.after else "remove"
    if isinstance(entry, Reseating) and act in _OF_SEATS:
        return t(_OF_SEATS[act])
    index = game.index_of(entry.id) if game else None
    number = (change.index if index is None else index) + 1
    title = t(_OF_ENTRIES[act][as_dealt(entry) is None], number=number)
    if game and index is None and change.index < len(game.entries):
        return t("{title} (as numbered then)", title=title)
    return title


def _seat_title(t: Translator, before: Subject | None, after: Occupant) -> str:
    old = before.player.name if isinstance(before, Occupant) else ""
    return t("{new} replaces {old}", new=isolated(after.player.name), old=isolated(old))


def _details_title(t: Translator, change: Change, after: Details) -> str:
    match _differing(after, change.before):
        case [] if change.writes_note:
            return t(_OF_DETAILS["note"])
        case ["set_aside"]:
            return t("Game set aside") if after.set_aside else t("Game taken up again")
        case [name]:
            return t(_OF_DETAILS[name])
        case _:
            return t("Title, date or note changed")


def _differing(details: Details, other: Subject | None) -> list[str]:
    return [name for name, value in details._asdict().items() if value != getattr(other, name, None)]


def _subject_text(t: Translator, own: Subject | None, other: Subject | None, names: Sequence[str]) -> str:
    match own:
        case None | Choice():
            return ""
        case Rules():
            return " · ".join(differences_text(t, own, other)) if isinstance(other, Rules) else ""
        case Details():
            return _details_text(t, own, _differing(own, other))
        case Occupant():
            return isolated(own.player.name)
        case Starts():
            return _starts_text(t, own, side_names(names))
        case Reseating():
            return " · ".join(entry_particulars(t, own, names))
        case _:
            return entry_text(t, own, names)


def _details_text(t: Translator, details: Details, changed: list[str]) -> str:
    parts = {
        "title": isolated(details.title),
        "started": details.started and t.date(details.started),
        "note": isolated(details.note),
        "set_aside": t("Set aside") if details.set_aside and len(changed) > 1 else "",
    }
    return " · ".join(words for name, words in parts.items() if words and name in changed)


def _starts_text(t: Translator, starts: Starts, sides: Sequence[str]) -> str:
    """Each side's total, and those of its tallies that are not 0."""
    given = [Tallies(total, *(tally or None for tally in rest)) for total, *rest in starts.by_side]
    return " · ".join(tallies_by_side(t, given or [Tallies(0)] * len(sides), sides))


def differences(t: Translator, names: Sequence[str], comparison: Comparison) -> dict[str, list[str]]:
    """What differs apart from the totals, as lines under headings."""
    before, after, sides = comparison.before.position, comparison.after.position, side_names(names)

    def told(replay: Replay, setback: Setback) -> str:
        event = event_text(t, setback.reason.rule, sides[setback.seat], in_pairs(names))
        return _at_row(t, comparison, replay.rows[setback.number - 1], event)

    results = f"{winners_text(t, names, before.winners)} → {winners_text(t, names, after.winners)}"
    standings = zip(sides, before.standings, after.standings, strict=True)
    tallies = [f"{name}: {words}" for name, *both in standings if (words := _changed_tallies(t, *both))]
    dealers = [f"{names[before.dealer]} → {names[after.dealer]}"] * (before.dealer != after.dealer)
    groups = {
        t("The result changes"): [results] * (before.winners != after.winners),
        t("Fines and falls that vanish"): [told(comparison.before, one) for one in comparison.vanished],
        t("Fines and falls that appear"): [told(comparison.after, one) for one in comparison.appeared],
        t("The tallies change"): [] if after.winners else tallies,
        t("The next dealer changes"): [] if after.winners or before.winners else dealers,
    }
    return {title: lines for title, lines in groups.items() if lines}


def cautions(t: Translator, names: Sequence[str], comparison: Comparison) -> list[str]:
    """Warnings of rows that override or escape the change, that stop counting, or that become suspect."""
    sides, after = side_names(names), comparison.after
    lines = [
        t(
            "Row {number} is a row of totals, and overrides this for: {names}.",
            number=_present_number(comparison, after.rows[number - 1]),
            names=", ".join(sides[side] for side in overridden),
        )
        for number, overridden in overriding_rows(comparison)
    ]
    if _would_recount_said_deals(comparison):
        lines.append(
            t("Deals taken as said are not counted anew, since their cards and marriages are not known.")
        )
    late = [
        after.rows[number - 1].entry for number, flag in comparison.flagged if flag.doubt is Doubt.AFTER_WIN
    ]
    if late:
        lines.append(_uncounted(t, late))
    return lines + [
        _at_row(t, comparison, after.rows[number - 1], flag_text(t, flag, names))
        for number, flag in comparison.flagged
        if flag.doubt is not Doubt.AFTER_WIN
    ]


def change_notes(t: Translator, table: Table, change: Change) -> list[str]:
    """What a change does, or leaves standing, that its old and new values do not show."""
    before, after = change.before, change.after
    if isinstance(after, Occupant):
        return [t("The whole game counts for whoever holds the seat. No total changes.")]
    if after is not None and note_of(before) and not note_of(after):
        return [t("The note is erased from the log too. That cannot be taken back.")]
    if not (isinstance(before, Deal | SaidDeal) and isinstance(after, Deal | SaidDeal)):
        return []
    if not _ruling_outlives(table, before, after):
        return []
    if after.made:
        return [t("The table's ruling still stands: the bid is made, whatever the new numbers say.")]
    return [t("The table's ruling still stands: the bid has failed, whatever the new numbers say.")]


def _would_recount_said_deals(comparison: Comparison) -> bool:
    """Whether the rules differ in how a count is made up, in a game where some counts were only said."""
    old, new = comparison.before.table, comparison.after.table
    counting = ("marriage_order", "marriage_needs_points", "ace_marriage", *["sitter"] * new.mode.has_sitter)
    differ = any(getattr(old.rules, name) != getattr(new.rules, name) for name in counting)
    return differ and any(isinstance(row.entry, SaidDeal) for row in comparison.after.rows)


def _ruling_outlives(table: Table, before: Deal | SaidDeal, after: Deal | SaidDeal) -> bool:
    """Whether numbers were retyped under a ruling. Made or Failed is no ruling if no count was given."""
    if after.declarer is None or after.made is None or after.made != before.made:
        return False
    if isinstance(after, SaidDeal) and after.scores[table.side_of(after.declarer)] is None:
        return False
    return replace(after, note=before.note, dealer=before.dealer, dark=before.dark) != before


def _changed_tallies(t: Translator, before: Standing, after: Standing) -> str:
    pairs = {
        key: (getattr(before, key), getattr(after, key)) for key in ("tries", "zeros", "write_offs", "falls")
    }
    words = [tally_text(t, key, f"{old} → {new}") for key, (old, new) in pairs.items() if old != new]
    if before.on_barrel != after.on_barrel:
        words.insert(0, t("on the barrel") if after.on_barrel else t("off the barrel"))
    return ", ".join(words)


def _uncounted(t: Translator, entries: Sequence[Entry]) -> str:
    if all(map(as_dealt, entries)):
        return t.plural(
            "{n} later deal comes after the win. It is kept, and not counted.",
            "{n} later deals come after the win. They are kept, and not counted.",
            len(entries),
        )
    return t.plural(
        "{n} later row comes after the win. It is kept, and not counted.",
        "{n} later rows come after the win. They are kept, and not counted.",
        len(entries),
    )


def _at_row(t: Translator, comparison: Comparison, row: Row, words: str) -> str:
    return f"{row_title(t, row.entry, _present_number(comparison, row))}: {words}"


def _present_number(comparison: Comparison, row: Row) -> int:
    """The number that a row has on the sheet now, or for a new row the one that it will get."""
    present = (old.number for old in comparison.before.rows if old.entry.id == row.entry.id != "")
    return next(present, row.number)
