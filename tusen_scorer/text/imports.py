"""An import's plan, and the check of a paper sheet, in words."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from tusen_scorer.game.change import Details
from tusen_scorer.game.import_plan import Brief, ImportPlan, Outcome, Person, PlannedGame
from tusen_scorer.game.paper_check import Slip
from tusen_scorer.game.players import side_names
from tusen_scorer.scoring.reasons import Flag

from .names import isolated
from .numbers import plain, signed
from .reasons import flag_text, reason_text
from .sheets import note_text
from .translator import Translator, later

_OUTCOMES = {
    Outcome.ADDED: later("New game"),
    Outcome.ALREADY_THERE: later("Already in the archive"),
    Outcome.EXTENDED: later("Continues a game in the archive"),
    Outcome.MERGED: later("Merged with the game in the archive"),
    Outcome.OTHER_VERSION: later(
        "Went differently from the game in the archive, which keeps both versions and counts one"
    ),
    Outcome.DELETED: later("Deleted here, and not brought back"),
    Outcome.RESTORED: later("Deleted here, and brought back"),
    Outcome.CORRECTED: later("Corrects a game in the archive"),
    Outcome.IN_DOUBT: later("May be a game in the archive"),
}
_MOST_NAMES = 12


def plan_lines(t: Translator, plan: ImportPlan) -> list[str]:
    """The whole import in a few sentences, which read as well before it as after."""
    new_players = [t("New players: {names}.", names=_listed(plan.new_players))] if plan.new_players else []
    return game_lines(t, plan) + new_players


def game_lines(t: Translator, plan: ImportPlan) -> list[str]:
    """What becomes of the games, groups and saved rules."""
    counts = Counter(game.outcome for game in plan.games)
    counts[Outcome.DELETED] += plan.new_deleted
    lines = [_count_text(t, outcome, counts[outcome]) for outcome in Outcome if counts[outcome]]
    for group in plan.groups:
        words = _count_text(t, Outcome.ADDED, group.new_games)
        lines += [f"{isolated(group.name)}: {words}"] if group.new_games else []
    if plan.saved_rules:
        lines.append(t("New saved rules: {names}.", names=_listed(plan.saved_rules)))
    return [*lines, t("There is nothing to add.")] if plan.adds_nothing else lines


def counted_text(t: Translator, person: Person) -> str:
    return t("{name} is counted as {other}", name=person.player.name, other=person.counted_as.name)


def counted_lines(t: Translator, plan: ImportPlan) -> list[str]:
    """A line for everyone whose games count under another name than the file gives them."""
    renamed = (person for person in plan.people if person.player.name != person.counted_as.name)
    return list(dict.fromkeys(counted_text(t, person) for person in renamed))


def _count_text(t: Translator, outcome: Outcome, n: int) -> str:
    match outcome:
        case Outcome.ADDED:
            return t.plural("{n} new game.", "{n} new games.", n)
        case Outcome.ALREADY_THERE:
            return t.plural("{n} game is already in the archive.", "{n} games are already in the archive.", n)
        case Outcome.EXTENDED:
            return t.plural("{n} game is brought up to date.", "{n} games are brought up to date.", n)
        case Outcome.IN_DOUBT:
            return t.plural("{n} game may be in the archive.", "{n} games may be in the archive.", n)
        case Outcome.MERGED:
            return t.plural("{n} game is merged.", "{n} games are merged.", n)
        case Outcome.OTHER_VERSION:
            return t.plural(
                "{n} game has another version. Open it to compare them.",
                "{n} games have another version. Open them to compare.",
                n,
            )
        case Outcome.DELETED:
            return t.plural("{n} deleted game stays deleted.", "{n} deleted games stay deleted.", n)
        case Outcome.RESTORED:
            return t.plural("{n} deleted game is restored.", "{n} deleted games are restored.", n)
        case Outcome.CORRECTED:
            return t.plural("{n} game is corrected.", "{n} games are corrected.", n)
        case _:
            assert_never(outcome)


def outcome_text(t: Translator, outcome: Outcome) -> str:
    return t(_OUTCOMES[outcome])


def totals_text(names: Sequence[str], totals: Sequence[int]) -> str:
    return " · ".join(
        f"{isolated(name)} {plain(total)}" for name, total in zip(side_names(names), totals, strict=True)
    )


def title_and_date(t: Translator, details: Details, undated: str = "") -> str:
    """As much of the two as the game has, with `undated` in the place of a missing date."""
    return " · ".join(filter(None, [details.title, t.date(details.started) if details.started else undated]))


def brief_text(t: Translator, game: Brief) -> str:
    deals = t.plural("{n} deal", "{n} deals", game.deals) if game.deals else ""
    return ", ".join(
        filter(None, [totals_text(game.names, game.totals), title_and_date(t, game.details), deals])
    )


def undated_text(t: Translator, games: int) -> str:
    return t.plural(
        "The file gives no date for {n} game. It counts only in all-time figures.",
        "The file gives no date for {n} games. They count only in all-time figures.",
        games,
    )


def game_warnings(t: Translator, game: PlannedGame) -> list[str]:
    """The reader's notes on one game, and what the import does to the stored one that may surprise."""
    lines = [note_text(t, note) for note in game.notes]
    if game.kept_own_rules:
        lines.append(t("The game in the archive keeps its own house rules."))
    if game.taken_off:
        lines.append(taken_off_text(t, game.taken_off))
    return lines


def taken_off_text(t: Translator, entries: int) -> str:
    return t.plural("{n} entry leaves this phone's sheet.", "{n} entries leave this phone's sheet.", entries)


def numbered_flag(t: Translator, number: int, flag: Flag, names: Sequence[str]) -> str:
    return t("Entry {number}: {flag}", number=number, flag=flag_text(t, flag, names))


def flag_lines(t: Translator, game: PlannedGame) -> list[str]:
    return [numbered_flag(t, number, flag, game.names) for number, flag in game.flags]


def slip_lines(t: Translator, slip: Slip, names: Sequence[str]) -> list[str]:
    """Where the paper first went wrong; each wrong total with its reasons, indented; and what is done."""
    lines = [
        t("The sheet's totals first go wrong in row {row} (entry {entry}).", row=slip.row, entry=slip.entry)
        if slip.entry
        else t("The sheet's totals go wrong in row {row}, before the first entry.", row=slip.row)
    ]
    for wrong in slip.totals:
        lines.append(
            t(
                "{name}: the sheet has {written}, and the rules give {computed}, from {before}.",
                name=side_names(names)[wrong.seat],
                written=plain(wrong.written),
                computed=plain(wrong.computed),
                before=plain(wrong.before),
            )
        )
        for reason in wrong.reasons:
            lines.append(
                f"  {reason_text(t, reason)}" + (f" ({signed(reason.points)})" if reason.points else "")
            )
    return [*lines, t("The computed totals are used.")]


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" (+{more})" if more > 0 else "")
