"""Standings, champions, news and stories, against a separate count of simulated seasons."""

from collections import Counter
from datetime import date, datetime
from itertools import permutations

import pytest

from tests.stats.games import result
from tests.stats.simulated import REGULARS, counted_places, in_season, listed, made_bids, results, seasons
from tusen_scorer.stats.careers import standings
from tusen_scorer.stats.news import First, news_of
from tusen_scorer.stats.records import Feat
from tusen_scorer.stats.search import find
from tusen_scorer.stats.seasons import Contest, Season, champions, moves, season_of
from tusen_scorer.stats.standings import RankBy, places_of, placings
from tusen_scorer.stats.story import story_of

SEEDS = range(3)
COUNTED = [RankBy.SHARE, RankBy.WINS, RankBy.POINTS]


def won(winner, *others, day=1):
    return result(" ".join([winner, *others]), 1000, *[500] * len(others), started=f"2026-03-{day:02}T19:00")


def test_two_wins_of_three_lead_two_of_seven_and_a_guest_who_won_once_has_no_place():
    games = [won("Anna", "Bo")] * 2 + [won("Cia", "Anna")] * 2 + [won("Bo", "Anna", "Cia")]
    games += [won("Guest", "Anna", "Bo"), won("Bo", "Anna")]
    placed = placings(standings(listed(games)), RankBy.SHARE)
    assert [(place, career.player.name) for place, career in placed] == [
        (1, "Cia"),
        (2, "Bo"),
        (3, "Anna"),
        (None, "Guest"),
    ]
    by_rating = placings(standings(listed(games)), RankBy.RATING)
    ratings = [career.rating for place, career in by_rating if place]
    assert ratings == sorted(ratings, reverse=True) and by_rating[-1].player.name == "Guest"


def test_level_players_share_a_place():
    games = listed([won("Anna", "Bo", "Cia"), won("Bo", "Anna", "Cia")])
    assert places_of(placings(standings(games), RankBy.SHARE)) == {"Anna": 1, "Bo": 1, "Cia": 3}


@pytest.mark.parametrize("day", [date.min, date(2026, 8, 31), date(2026, 9, 1), date.max])
@pytest.mark.parametrize("first_month", [1, 9])
def test_every_day_is_in_its_season(day, first_month):
    period = Season.on(day, first_month).period
    assert period.first <= day <= period.last
    assert day == date.min or season_of(period) == Season.on(day, first_month)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("by", COUNTED)
@pytest.mark.parametrize("first_month", [1, 9])
def test_places_moves_and_champions(seed, by, first_month):
    games, everything = seasons(seed), listed(seasons(seed))
    assert places_of(placings(standings(everything), by)) == counted_places(games, by)
    winners = {}
    for year in (2025, 2024, 2023):
        own, period = in_season(games, year, first_month), Season(year, first_month).period
        places = counted_places(own, by)
        assert places_of(placings(standings(find(everything, period=period)), by)) == places
        if places and period.last < date(2026, 2, 1):
            winners[year] = sorted(name for name in places if places[name] == 1)
        finished = [game for game in own if game.replay().position.winners]
        last = datetime.fromisoformat(finished[-1].details.started) if finished else None
        before = counted_places(
            [game for game in finished if (last - datetime.fromisoformat(game.details.started)).days > 1], by
        )
        assert moves(find(everything, period=period), by) == {
            name: before[name] - places[name]
            for name in places.keys() & before
            if before[name] != places[name]
        }
    found = champions(everything, Contest(first_month, by), date(2026, 2, 1))
    assert {season.year: [one.player.name for one in first] for season, first in found.items()} == winners
    assert list(winners) == [season.year for season in found] != []


@pytest.mark.parametrize("seed", SEEDS)
def test_each_win_names_what_it_set(seed):
    games, everything, told = seasons(seed), listed(seasons(seed)), Counter()
    for at, game in enumerate(games):
        news, position = news_of(everything, game.id, Contest()), game.replay().position
        if not (position.winners and game.details.started):
            assert news is None
            continue
        year, earlier = int(game.details.started[:4]), games[:at]
        winners = {name for name, lines in results([game]).items() if lines[0][0]}
        ever, lately = (
            {name for name, lines in results(some).items() if any(won for won, _ in lines)}
            for some in (earlier, in_season(earlier, year))
        )
        big = [
            {name for one in some for bid, name in made_bids(one) if bid >= 200} for some in ([game], earlier)
        ]
        assert {(first, player.name) for first, player in news.firsts} == {
            *((First.WIN, name) for name in winners - ever),
            *((First.WIN_OF_SEASON, name) for name in (winners & ever) - lately),
            *((First.BIG_BID, name) for name in big[0] - big[1]),
        }
        for feat, figures_of in [
            (Feat.HIGHEST_BID, lambda one: [bid for bid, _ in made_bids(one)]),
            (Feat.LOWEST_TOTAL, lambda one: [-lines[0][1] for lines in results([one]).values()]),
        ]:
            breaks = [
                max(figures_of(game), default=-9999)
                > max((figure for one in some for figure in figures_of(one)), default=9999)
                for some in (earlier, in_season(earlier, year))
            ]
            named = [feat in [record.feat for record in some] for some in (news.records, news.season_records)]
            assert named == [breaks[0], breaks[1] and not breaks[0]]
        before, after = (
            counted_places(in_season(some, year), "share") for some in (earlier, games[: at + 1])
        )
        assert {(player.name, was, now) for player, was, now in news.moves} == {
            (name, before.get(name), after[name])
            for name in after
            if name in winners or (after[name] == 1 and before.get(name) != 1)
        }
        told.update(kind for kind in news._fields[1:] if getattr(news, kind))
    assert len(told) == 4


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", [None, *REGULARS[:2]])
def test_a_story_is_true_of_its_games(seed, name):
    season = in_season(seasons(seed), 2025)
    story, games = (
        story_of(listed(season), RankBy.SHARE, name),
        [g for g in season if name in (None, *g.names)],
    )
    weeks = {
        (datetime.fromisoformat(game.details.started[:10]) - datetime(2024, 1, 5)).days // 7 for game in games
    }
    dealt = [[entry for entry in game.entries if hasattr(entry, "bid")] for game in games]
    seconds = sum(
        (
            datetime.fromisoformat(deals[-1].time) - datetime.fromisoformat(game.details.started)
        ).total_seconds()
        for game, deals in zip(games, dealt, strict=True)
        if deals
    )
    assert story[:4] == (len(weeks), len(games), sum(map(len, dealt)), seconds // 3600)
    places = counted_places(season, "share")
    assert {placing.player.name: placing.place for placing in story.placings} == (
        {name: places.get(name)} if name else {who: place for who, place in places.items() if place <= 3}
    )
    bids = [bid for game in games for bid in made_bids(game) if name in (None, bid[1])]
    assert (story.best_bid.value, story.best_bid.holders[0].name) == max(bids, key=lambda bid: bid[0])

    deficits, scores = [], Counter()
    for game in games:
        replay, sides = game.replay(), game.table.mode.sides
        if not (winners := replay.position.winners):
            continue
        if len(winners) == 1 and name in (None, *game.names[winners[0] :: sides]):
            deficits += [max(row.before.totals) - row.before.totals[winners[0]] for row in replay.rows]
        merit = [(side in winners, total) for side, total in enumerate(replay.position.totals)]
        for (seat, one), (other_seat, other) in permutations(enumerate(game.names), 2):
            if seat % sides != other_seat % sides:
                scores[one, other, "met"] += 1
                scores[one, other] += merit[seat % sides] > merit[other_seat % sides]
    assert (story.comeback.value if story.comeback else 0) == max(deficits, default=0)
    closeness = {
        key[:2]: (abs(scores[key[:2]] - scores[key[1], key[0]]) + 1) / met
        for key, met in scores.items()
        if len(key) == 3 and met >= 3 and name in (None, key[0])
    }
    two = story.rivalry.player.name, story.rivalry.met.other.name
    assert closeness[two] == min(closeness.values())
    assert (story.rivalry.met.ahead, story.rivalry.met.behind) == (scores[two], scores[two[::-1]])


def test_a_story_leaves_out_what_has_nothing_behind_it():
    story = story_of(listed([won("Anna", "Bo", "Cia")]), RankBy.SHARE)
    assert (story.deals, story.hours, story.best_bid, story.comeback, story.rivalry) == (
        0,
        0,
        None,
        None,
        None,
    )
