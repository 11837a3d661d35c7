"""Five archives that play, type, correct, redate, rename and exchange at random, against a separate count.

The separate count knows what really happened at the tables. It also stands in for the user, and answers each
question of an import truthfully.
"""

import random
from asyncio import run
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import permutations

import pytest

from tests.app.scorer import Scorer
from tests.examples import LONG
from tests.files import ENGLISH, as_bytes, as_csv, backup_of
from tusen_scorer.app import corrections, games, players
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.exporting import export_game, export_results
from tusen_scorer.app.importing.doubles import answer_double, open_doubles
from tusen_scorer.app.importing.plan import carry_out
from tusen_scorer.app.importing.request import ImportRequest
from tusen_scorer.app.old_games import add_old_game
from tusen_scorer.app.versions import choose_version
from tusen_scorer.formats.link import write_link
from tusen_scorer.game.import_plan import Answer, Basis
from tusen_scorer.game.merging import other_versions
from tusen_scorer.game.sheet_layout import Numbers
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.scoring.entries import SaidDeal, Tallies, Totals
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

PEOPLE = ["Anna", "Björn", "Celina", "David"]
TABLE = Table(Mode.THREE, Rules())
ORDINARY = (1000, 880, 880)


@dataclass(eq=False)
class RealGame:
    """`states` has every (day, totals by person) that it has been said to have. The last is the truth."""

    owner: "Phone"
    id: str
    states: list = field(default_factory=list)
    is_ordinary: bool = False


class Phone:
    def __init__(self, folder, world):
        self.access, self.world = ArchiveAccess(open_shared_archive(folder)), world
        self.typed = []

    def player(self, person):
        known = self.access.archive.roster.players()
        return next((player for player in known if self.world.person[player.name] == person), None)

    def names(self, people):
        return [player.name if (player := self.player(person)) else person for person in people]

    def type_in(self, day, totals):
        row = Totals(totals=tuple(map(Tallies, totals.values())), final=True)
        game = run(add_old_game(self.access, day, self.names(totals), TABLE, row))
        self.settle_doubles()
        return game

    def settle_doubles(self):
        while doubles := open_doubles(self.access):
            pair = doubles[0][:2]
            (one, age), (other, other_age) = (
                self.world.look_up(*game.result[:2], game.details) for game in pair
            )
            keep = pair[other_age > age].id if one is other else None
            run(answer_double(self.access, doubles[0], keep))

    def take_in(self, content):
        request = ImportRequest([("file", as_bytes(content))])
        while (answered := self.answered(request, plan := run(request.plan(self.access)))) is not request:
            request = answered
        self.world.asked += len(plan.doubts)
        assert run(carry_out(self.access, plan)) == plan
        self.settle_doubles()
        self.settle_versions()
        return plan

    def settle_versions(self):
        def age(game):
            return self.world.look_up(game.names, game.replay().position.totals, game.details)[1]

        for summary in games.summaries(self.access):
            while summary.disputed and (
                version := next(other_versions(game := self.access.game(summary.id), True), None)
            ):
                is_later = age(replace(game, entries=version.entries)) > age(game)
                run(
                    choose_version(self.access, game, version.choice if is_later else version.counting_choice)
                )

    def answered(self, request, plan):
        for question in plan.unclear_sheets.values():
            answers = [option.answer for option in question.options]
            truth = Numbers.RESULTS if question.topic == "numbers" else max(answers, key=len)
            assert question.topic in ("numbers", "players")
            return request.with_choices("file", request.choices("file").answered(question.topic, truth))
        for person in plan.people:
            truth = self.player(self.world.person[person.player.name])
            if person.basis is Basis.PROPOSAL or (truth and person.counted_as != truth):
                assert person.basis in (Basis.PROPOSAL, Basis.NEW)
                return request.with_player(person.key, truth.name if truth else "")
        for doubt in plan.open_doubts:
            (theirs, new), (mine, old) = (
                self.world.look_up(game.names, game.totals, game.details) for game in doubt[1:3]
            )
            same = Answer.CORRECT if new >= old else Answer.KEEP
            return request.with_answer(doubt, same if theirs is mine else Answer.NEW)
        return request

    def count(self):
        listed = games.summaries(self.access)
        return Counter(self.world.state(game.names, game.totals, game.details) for game in listed)


class World:
    def __init__(self, folder, seed):
        self.dice = random.Random(seed)
        self.person = {name: name for name in PEOPLE}
        self.phones = [Phone(folder / name, self) for name in "abcde"]
        self.games, self.asked = [], 0

    def state(self, names, totals, details):
        return details.started[:10], frozenset(zip(map(self.person.get, names), totals, strict=True))

    def look_up(self, names, totals, details):
        """The real game, and how late a state of it this is."""
        day, result = self.state(names, totals, details)
        for game in self.games:
            days, results = ([state[part] for state in game.states] for part in (0, 1))
            if day in days and result in results:
                return game, max(days.index(day), results.index(result))
        raise AssertionError(f"No game was ever {day}, {result}")

    def record(self, game):
        stored = game.owner.access.game(game.id)
        game.states.append(self.state(stored.names, stored.replay().position.totals, stored.details))

    def day(self):
        """One of few days, so that many games share theirs."""
        return (date(2020, 1, 1) + timedelta(self.dice.randrange(5))).isoformat()

    def deal(self):
        scores = [self.dice.randrange(0, 125, 5) for _ in range(3)]
        scores[declarer := self.dice.randrange(3)] = None
        return SaidDeal(
            declarer=declarer, bid=self.dice.randrange(100, 200, 5), scores=tuple(scores), made=True
        )

    def play(self, phone):
        started = run(games.start_game(phone.access, phone.names(self.dice.sample(PEOPLE, 3)), TABLE))
        Scorer(phone.access, started.id).save(
            *(self.deal() for _ in range(5)), Totals(totals=(None,) * 3, final=True)
        )
        self.games.append(game := RealGame(phone, started.id))
        self.record(game)

    def type_new(self, phone):
        """A result of its own, or the ordinary one: on a day that has none yet, and perhaps twice."""
        people, is_ordinary = self.dice.sample(PEOPLE, 3), self.dice.random() < 0.4
        totals = ORDINARY if is_ordinary else (1000, *self.dice.sample(range(5, 875, 5), 2))
        day = (date(2019, 1, 1) + timedelta(len(self.games))).isoformat() if is_ordinary else self.day()
        state = day, frozenset(zip(people, totals, strict=True))
        for _ in range(self.dice.choice([1, 2]) if is_ordinary else 1):
            self.games.append(game := RealGame(phone, "", [state], is_ordinary))
            game.id = phone.type_in(day, dict(zip(people, totals, strict=True))).id

    def type_again(self, phone):
        """Another phone types in a result that it has heard of, with the columns in an order of its own."""
        game = self.dice.choice(self.games)
        if phone is not game.owner and game.states[0] not in phone.typed:
            day, result = game.states[-1]
            phone.typed.append(game.states[0])
            phone.type_in(day, dict(self.dice.sample(sorted(result), 3)))

    def own_game(self, phone):
        listed = {game.id for game in games.summaries(phone.access)}
        own = [
            game for game in self.games if game.owner is phone and game.id in listed and not game.is_ordinary
        ]
        return self.dice.choice(own) if own else None

    def correct(self, phone):
        if game := self.own_game(phone):
            scorer = Scorer(phone.access, game.id)
            first = scorer.game.entries[0]
            if isinstance(first, Totals):
                totals = [
                    Tallies(total if total != min(scorer.totals) else total - 5) for total in scorer.totals
                ]
                scorer.correct(corrections.changing, 0, Totals(totals=tuple(totals), final=True))
            else:
                scorer.correct(
                    corrections.changing,
                    0,
                    SaidDeal(declarer=first.declarer, bid=first.bid + 5, scores=first.scores, made=True),
                )
            self.record(game)

    def redate(self, phone):
        if (game := self.own_game(phone)) and (day := self.day()) not in dict(game.states):
            run(games.describe(phone.access, game.id, started=day))
            self.record(game)

    def rename(self, phone):
        if player := phone.player(person := self.dice.choice(PEOPLE)):
            name = self.dice.choice(
                [f"{person} {'KLMNOPQRST'[len(self.person) % 10]}", f"Nick{len(self.person)}"]
            )
            self.person[name] = person
            run(players.rename_player(phone.access, player.id, name))

    def send(self, phone):
        if not (listed := games.summaries(phone.access)):
            return
        game = self.dice.choice(listed)
        forms = [
            lambda: write_link(phone.access.game(game.id)),
            lambda: export_game(phone.access, game.id, "json", ENGLISH).content,
            lambda: export_game(phone.access, game.id, "csv", ENGLISH).content,
            lambda: run(export_results(phone.access, "csv", ENGLISH)).content,
            lambda: backup_of(phone.access),
            lambda: self.own_sheet(listed),
        ]
        self.dice.choice([other for other in self.phones if other is not phone]).take_in(
            self.dice.choice(forms)()
        )

    def own_sheet(self, listed):
        """Results as a family would keep them, with no ids and no game twice."""
        real = [self.look_up(game.names, game.totals, game.details)[0] for game in listed]
        listed = [game for at, game in enumerate(listed) if real[at].is_ordinary or real[at] not in real[:at]]
        names = sorted({name for game in listed for name in game.names})
        self.dice.shuffle(names)
        totals = [dict(zip(game.names, game.totals, strict=True)) for game in reversed(listed)]
        rows = [[game.day, *map(row.get, names)] for game, row in zip(reversed(listed), totals, strict=True)]
        return as_csv([["Date", *names], *rows])


@pytest.mark.parametrize("seed", range(100 if LONG else 3))
def test_every_archive_ends_with_each_game_and_each_person_once(tmp_path, seed):
    world = World(tmp_path, seed)
    dice = world.dice
    world.play(world.phones[0])
    acts = [
        world.play,
        world.type_new,
        world.type_again,
        world.correct,
        world.redate,
        world.rename,
        world.send,
    ]
    for act in dice.choices(acts, [2, 3, 4, 3, 2, 2, 9], k=60):
        act(dice.choice(world.phones))
    pairs = list(permutations(world.phones, 2))
    for _ in range(2):
        for sender, receiver in dice.sample(pairs, len(pairs)):
            receiver.take_in(backup_of(sender.access))
    truth = Counter(game.states[-1] for game in world.games)
    played = {person for _, result in truth for person, _ in result}
    for phone in world.phones:
        assert phone.count() == truth
        assert sorted(world.person[player.name] for player in players.known_players(phone.access)) == sorted(
            played
        )
    for sender, receiver in pairs[::3]:
        plan = receiver.take_in(backup_of(sender.access))
        assert plan.adds_nothing and not plan.doubts
