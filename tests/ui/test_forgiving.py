"""Slips, corrections and menu actions in the middle of a deal."""

import random
from dataclasses import replace

import pytest

from tests.examples import LONG, NAMES, evening
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100, REST, A, B, C, D, deal, said, set_totals
from tests.ui.table import ANNA_MAKES_120
from tests.ui.unseen import used_device
from tusen_scorer.app.games import deleted_games, summaries
from tusen_scorer.scoring.entries import Deal, Redeal, SaidDeal, unstamped

ANNA_SAYS_120 = ("Anna", "Bid 120", "Score 25", "Score 35")
TOTALS = ("Menu", "Change the totals")
SET_A_TOTAL = (*TOTALS, "Set the totals", "Anna: Total", *"300", "Done", "Check", "Confirm")


async def quick(table, *entries, **setup):
    return await table.start(*entries, storage=used_device("said"), **setup)


def last(table):
    return unstamped(table.game.entries[-1])


def labels(phone):
    return [label for label, _ in phone.buttons()]


@pytest.mark.parametrize("restarts", [False, True])
async def test_undo_takes_back_the_taps_one_by_one_and_then_the_deal_before(table, restarts):
    phone = await quick(table, said(B, 110, 20, None, 35, made=True))
    await phone.tap(*ANNA_SAYS_120)
    phone = await table.restarted(phone) if restarts else phone
    for shown in ("Celina scores?", "Björn scores?", "Anna plays for…", "Who plays?"):
        await phone.tap("Undo")
        assert phone.says(shown) and table.bids == [110] and not phone.ui.notice
    await phone.tap("Undo")
    assert phone.says("Deal 1 is back on the pad.", "Did Björn make 110?", "→ 110. As before")
    assert table.bids == []


@pytest.mark.parametrize("emptying", [["Undo"] * 4, ["Did Björn", "Clear the pad"]])
async def test_a_deal_that_is_undone_and_typed_anew_keeps_its_id(table, emptying):
    phone = await quick(table, said(B, 110, 20, None, 35, made=True))
    (before,) = table.game.entries
    await phone.tap("Undo", *emptying)
    phone = await table.restarted(phone)
    await phone.tap(*ANNA_SAYS_120, "Made")
    assert [(entry.id, entry.bid) for entry in table.game.entries] == [(before.id, 120)]


async def test_undo_takes_back_clearing_the_pad(table):
    phone = await table.start()
    await phone.tap(*ANNA_MAKES_120, "Made: 160", "Clear the pad", "Undo", "Save")
    assert table.bids == [120]


@pytest.mark.parametrize("action", [("Menu", "Redeal"), SET_A_TOTAL])
async def test_undo_takes_off_a_row_that_came_after_the_last_tap(table, action):
    phone = await quick(table)
    await phone.tap("Anna", "Bid 120", *action, "Score 25", "Undo")
    assert phone.says("Björn scores?") and len(table.bids) == 1
    await phone.tap("Undo")
    assert phone.says("Björn scores?", "Undone: ") and table.bids == []


async def test_a_corrected_declarer_is_not_left_with_a_zero(table):
    phone = await quick(table)
    await phone.tap("Anna", "Bid 120", "Score 0", "Score 20", "Change the bid", "Björn", "Bid 120")
    assert phone.says("Anna scores?")
    await phone.tap("Score 0", "Made")
    assert last(table) == said(B, 120, 0, None, 20, made=True)
    assert [standing.zeros for standing in table.game.replay().position.standings] == [1, 0, 0]


async def test_among_four_the_dealer_confirmed_under_seats_sits_out(table):
    phone = await quick(table, mode="four")
    await phone.tap("Anna", "Bid 120", "Menu", "Seats and players", "Björn deals", "Check", "Confirm")
    assert (
        phone.says("Deal 2. Björn deals") and phone.button("Björn: sits out") and not phone.says("Corrected")
    )
    await phone.tap("Score 25", "Score 35", "Made")
    assert last(table) == said(A, 120, None, None, 25, 35, made=True, dealer=B)


@pytest.mark.parametrize(
    ("action", "warning"),
    [
        ((*TOTALS, "End the game now"), "The deal on the pad will not be saved."),
        ((*TOTALS, "Drop the game"), "The deal on the pad will not be saved."),
        ((*TOTALS, "Set the totals", "Anna: Total", *"1000", "Done", "Check"), "will not be saved."),
        (("Menu", "Rules and signs", "Change the rules", "Polish", "Adopt"), "so 125 cannot be bid"),
        (("Menu", "Seats and players", "Celina deals", "Check"), "Celina will sit out"),
        (("Menu", "Seats and players", "More or fewer"), "The deal on the pad stays with this game."),
    ],
)
async def test_an_action_that_harms_the_deal_on_the_pad_says_so_beforehand(table, action, warning):
    phone = await quick(table, deal(A, 100, REST, 10, 10, None), mode="four")
    await phone.tap(*action)
    assert not phone.says("on the pad")
    phone = await table.restarted(phone)
    await phone.tap("Celina", "Bid 125", *action)
    assert phone.says(warning) and len(table.bids) == 1


async def test_a_game_with_no_deals_is_dropped_and_never_won(table):
    phone = await table.start(Redeal())
    assert not (await table.phone(f"/game/{table.id}/end")).says("End the game now")
    await phone.tap(*TOTALS)
    assert not phone.says("End the game now")
    await phone.tap("Drop the game", "Drop the game")
    assert summaries(table.access) == [] and len(deleted_games(table.access)) == 1
    await phone.tap("Undo")
    assert [summary.winners for summary in summaries(table.access)] == [()]


@pytest.mark.parametrize(
    ("wrong", "typing", "right"),
    [
        (said(A, 100, None, 20, 5, made=False), ["Score 25"], said(A, 100, None, 25, 5, made=False)),
        (
            said(A, 100, None, 20, 5, made=True),
            ["Scores from 100", "Score 120"],
            said(A, 100, None, 120, 5, made=True),
        ),
        (deal(A, 100, REST, 20, 5), ["1", "4"], deal(A, 100, REST, 14, 5)),
    ],
)
async def test_one_wrong_score_is_put_right_in_five_taps_with_the_preview_in_view(
    table, wrong, typing, right
):
    phone = await table.start(wrong, B_MAKES_100)
    taps = ["Deal 1. Anna plays", "Correct: Björn 20", *typing, "Save"]
    await phone.tap(*taps[:-1])
    assert phone.says("Björn: Before 120, After ", "Deal 1. Anna plays 100", "Preview: ")
    assert unstamped(table.game.entries[0]) == wrong
    await phone.tap("Save")
    assert len(taps) <= 5 and unstamped(table.game.entries[0]) == right
    assert phone.says("Who plays?", "Corrected")


async def test_a_correction_marks_the_earlier_answer_and_only_save_stores(table):
    phone = await table.start(said(A, 100, None, 20, 5, made=False))
    await phone.tap("Deal 1. Anna plays", "Correct")
    assert phone.button("Failed. −100 → −100. As before").content.selected
    await phone.tap("Made")
    assert phone.button("Made").content.selected and not phone.button("Failed").content.selected
    assert phone.says("As before", "Anna: Before −100, After 100") and last(table).made is False
    await phone.tap("Undo", "Save")
    assert phone.says("Nothing is changed yet.")
    await phone.tap("Made", "Save")
    assert last(table).made is True


async def test_a_correction_names_what_follows_beside_the_totals(table):
    await table.start(*evening().entries)
    phone = await table.phone(f"/game/{table.id}")
    await phone.tap("Deal 21. ", "Correct", "Change the bid", "Bid 100")
    assert phone.button("The result changes")


async def test_correcting_an_old_result_shows_only_its_totals(table):
    await table.start(set_totals(1000, 920, 300, final=True))
    phone = await table.phone(f"/game/{table.id}")
    await phone.tap("Row 1. ", "Correct")
    assert phone.says("Björn: Total: 0 → 920")
    assert not any(phone.says(words) for words in ("Tries", "Zeros", "Falls", "next deal"))


async def test_the_menu_has_at_most_eight_items_and_the_rest_is_where_one_would_look(table):
    phone = await table.start(A_MAKES_100, B_MAKES_100)
    await phone.tap("Undo", "Menu")
    assert len(labels(phone)[1:]) == 8
    await phone.tap("Close", "Deal 2. Björn deals")
    assert {"Celina", "Summary", "Note on the game"} <= set(labels(phone))
    await phone.tap("Close", "Björn: 10")
    assert phone.says("Where the total came from", "What the others need", "Anna: 100", "Celina: 10")


async def test_a_pair_is_asked_in_the_plural_and_owns_a_marriage_by_its_initials(table):
    phone = await quick(table, mode="pairs")
    await phone.tap("Anna", "Bid 120")
    assert phone.says("Björn & Дмитро score?")
    await phone.tap("Switch to card points", "Hearts")
    assert "A & C" in phone.words()


class Fumbler:
    """Enters one deal as the pad asks for it, and before each step may slip, or do something else."""

    def __init__(self, table, phone, dice):
        self.table, self.phone, self.dice = table, phone, dice

    @property
    def pad(self):
        return self.phone.ui.screen.pad

    async def enter(self, wanted):
        for steps_left in range(12, -40, -1):
            if steps_left > 0 and self.dice.random() < 0.5:
                before = replace(self.pad.draft, revision=0, dealer=None)
                await self.dice.choice([self.slip_and_undo] * 3 + [self.use_the_menu] * 3 + [self.restart])()
                assert replace(self.pad.draft, revision=0, dealer=None, id=before.id) == before
            if not (taps := self.next_taps(wanted, slips=steps_left > 0 and self.dice.random() < 0.35)):
                return
            await self.phone.tap(*taps)
        raise AssertionError(self.pad.draft)

    def next_taps(self, wanted, slips):
        """What is still to do, by the contract and the defenders' tiles. With `slips` it is done wrongly."""
        pad, draft, dice = self.pad, self.pad.draft, self.dice
        numbers = wanted.scores if draft.said else wanted.points
        if draft.bidding:
            seat = dice.choice([s for s in pad.seats if s != pad.sitter]) if slips else wanted.declarer
            return [NAMES[seat], f"Bid {dice.choice([100, 130]) if slips else wanted.bid}"]
        if draft.cursor is not None:
            number = numbers[draft.cursor]
            number = dice.choice([0, 35]) if slips or number is None else number
            return [f"Score {number}"] if draft.said else list(str(number))
        if (draft.player, draft.bid) != (wanted.declarer, wanted.bid):
            return ["Change the bid"]
        for side in pad.defenders:
            if dict(draft.typed)[side] != str(numbers[side]):
                return [f"{'Score' if draft.said else 'Card points'}: {NAMES[side]}"]
        if not draft.said and draft.marriages != wanted.marriages:
            return ["Hearts"]
        return []

    async def slip_and_undo(self):
        harmless = (
            "Bid ",
            "Score",
            "Card points",
            "Switch",
            "Write off",
            "Change the bid",
            "Clubs",
            "7",
            "Erase",
        )
        before = self.pad.draft
        await self.phone.tap(
            self.dice.choice([label for label in labels(self.phone) if label.startswith(harmless)])
        )
        if self.pad.draft != before:
            await self.phone.tap("Undo")

    async def use_the_menu(self):
        dice, name = self.dice, NAMES[self.pad.seats[-1]]
        side = self.table.game.names.sides[0]
        move = "Change places with the partner" if self.pad.table.mode == "pairs" else "Move up"
        actions = [
            ("Menu", "Redeal"),
            ("Menu", "Redeal", "Undo", "Menu", "Redo"),
            (*TOTALS, "Adjustment", side, "5", "Save"),
            (*TOTALS, "Adjustment", side, "5", "Cancel"),
            (
                *TOTALS,
                "Set the totals",
                "Anna",
                *str(dice.randrange(301, 500, 2)),
                "Done",
                "Check",
                "Confirm",
            ),
            ("Menu", "Seats and players", f"{move}: {name}", "Check", "Confirm"),
            ("Deal 1. Anna plays", "Correct", "Clubs", "Save"),
            ("Menu", "Log of changes", "Back"),
            ("Menu", "View and settings", "Table view", "Back"),
        ]
        await self.phone.tap(*dice.choice(actions))

    async def restart(self):
        self.phone = await self.table.restarted(self.phone)


@pytest.mark.parametrize("seed", range(150 if LONG else 12))
async def test_a_deal_entered_with_slips_and_menu_actions_is_stored_as_if_entered_cleanly(table, seed):
    dice = random.Random(seed)
    mode, is_said = ("three", "four", "pairs")[seed % 3], seed % 2 == 0
    first = {"three": A_MAKES_100, "four": deal(A, 100, REST, 10, 10, None), "pairs": deal(A, 100, REST, 10)}
    phone = await table.start(first[mode], mode=mode, storage=used_device("said" if is_said else "cards"))
    seated, sitter = table.game.table, A if mode == "four" else None
    declarer, bid = dice.choice([B, C, A if mode == "three" else D]), dice.choice([100, 120, 145])
    out = (seated.side_of(declarer), sitter)
    numbers = tuple(None if side in out else dice.choice([0, 20, 25, 40]) for side in seated.sides)
    contract = {"declarer": declarer, "bid": bid, "dealer": sitter}
    if is_said:
        wanted = SaidDeal(scores=numbers, made=dice.random() < 0.5, **contract)
    else:
        owner = dice.choice([side for side in seated.sides if side != sitter])
        wanted = Deal(points=numbers, marriages=(("hearts", owner),), **contract)

    fumbler = Fumbler(table, phone, dice)
    await fumbler.enter(wanted)
    await fumbler.phone.tap(("Made" if wanted.made else "Failed") if is_said else "Save")

    assert fumbler.phone.ui.dialog is None and fumbler.phone.says("Who plays?")
    assert last(table) == wanted and table.game.replay().deals == 2
