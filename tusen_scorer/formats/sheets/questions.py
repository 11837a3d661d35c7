"""From a proposal's doubts to the one question that is worth asking, with what each answer gives."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from tusen_scorer.game.game import Game
from tusen_scorer.game.sheet_layout import (
    Choices,
    Numbers,
    Option,
    Outcome,
    Question,
    SheetReport,
    SheetView,
    Why,
)
from tusen_scorer.scoring.refusal import Refusal

from .propose import Doubt, Draft, Proposal

_DO_NOT_FIT = ("player_columns", "no_header", "mode_seats", "no_games")
"""The refusals that rule a layout out. Any other may be of a slip in a sheet that has this layout."""


def settled(propose: Callable[[Choices], Proposal], choices: Choices) -> tuple[Proposal, Question | None]:
    """The proposal, and the first of its doubts whose answers give different games."""
    while (proposal := propose(choices)).doubts:
        doubt = proposal.doubts[0]
        results = [_result(propose, choices.answered(doubt.topic, answer)) for answer in doubt.answers]
        faults = [result for result in results if isinstance(result, Refusal)]
        games = [result for result in results if not isinstance(result, Refusal)]
        if not games:
            proposal.fault = max(faults, key=_how_telling)
            break
        is_ruled_out = doubt.topic != "numbers" and all(fault.code in _DO_NOT_FIT for fault in faults)
        if any(other != games[0] for other in games) or (faults and not is_ruled_out):
            return proposal, _question(doubt, results)
        choices = choices.answered(doubt.topic, doubt.answers[results.index(games[0])])
    return proposal, None


def _result(
    propose: Callable[[Choices], Proposal], choices: Choices, depth: int = 2
) -> list[Outcome] | Refusal:
    """The games that some choices give, with the first answers to any later doubts that give games."""
    proposal = propose(choices)
    try:
        if proposal.fault:
            raise proposal.fault
        result: list[Outcome] | Refusal = [_outcome(read().game) for read in proposal.games]
    except Refusal as refusal:
        result = refusal
    for doubt in proposal.doubts[:1] if depth and isinstance(result, Refusal) else ():
        others = (
            _result(propose, choices.answered(doubt.topic, answer), depth - 1) for answer in doubt.answers
        )
        return next((other for other in others if not isinstance(other, Refusal)), result)
    return result


def _how_telling(fault: Refusal) -> tuple[bool, int]:
    """Of the refusals under several layouts, the one that got furthest most likely has the true cause."""
    return fault.code not in _DO_NOT_FIT, int(str(fault.place.get("row", 0)))


def _outcome(game: Game) -> Outcome:
    position, sides = game.replay().position, game.names.sides
    winners = tuple(sides[side] for side in position.winners)
    return Outcome(sides, position.totals, winners, game.details.started, game.details.set_aside)


def _question(doubt: Doubt, results: Sequence[list[Outcome] | Refusal]) -> Question:
    games = [result for result in results if not isinstance(result, Refusal)]
    differing = next((index for index, some in enumerate(zip_longest(*games)) if len(set(some)) > 1), 0)
    options = (
        Option(answer, refusal=result)
        if isinstance(result, Refusal)
        else Option(answer, len(result), result[min(differing, len(result) - 1)])
        for answer, result in zip(doubt.answers, results, strict=True)
    )
    return Question(doubt.topic, doubt.place, doubt.text, tuple(options))


def report_of(proposal: Proposal, question: Question | None, code_page: str | None) -> SheetReport:
    """What there is to show and say about a proposal."""
    is_open = proposal.fault or any(doubt.topic == "numbers" for doubt in proposal.doubts)
    readings = dict.fromkeys(() if is_open else _readings(proposal.drafts))
    views = tuple(map(_view, proposal.drafts))
    return SheetReport(views, tuple(readings), tuple(proposal.notes), question, code_page)


def _readings(drafts: Sequence[Draft]) -> Iterator[tuple[Numbers, Why]]:
    """Each sheet's reading. With no played deal, there is nothing to call card points."""
    for draft in drafts:
        if draft.why and (
            draft.layout.numbers is not Numbers.CARDS or any(row.is_played() for row in draft.rows)
        ):
            yield draft.layout.numbers, draft.why


def _view(draft: Draft) -> SheetView:
    rows = {line.number: line.cells for line in draft.grid.body}
    return SheetView(draft.index, draft.grid.worksheet, draft.layout, rows)
