"""Eight phones play a season, on and off the network, and all end with what a separate count says."""

import random
import shutil
from collections import Counter

from tests.examples import LONG
from tests.group.devices import Device, group_of, in_step, run
from tests.relays import Relay
from tusen_scorer.app import games, play, players
from tusen_scorer.stats.careers import standings

FRIENDS = ("Anna", "Björn", "Celina", "Dmytro", "Ewa", "Farid", "Greta", "Hugo")
EVENINGS = 40 if LONG else 8


@run
async def test_eight_archives_play_a_season_through_a_wiped_phone_and_emptied_relays(tmp_path, relay):
    dice, names, counted = random.Random(8), list(FRIENDS), {}
    with Relay() as other:
        invitation, *phones = await group_of(tmp_path, 8, relays=[relay.address, other.address])
        for evening in range(EVENINGS):
            seats = dice.sample(range(8), 6)
            for table, scorer in zip((seats[:3], seats[3:]), dice.sample(phones, 2), strict=True):
                is_online = dice.random() < 0.7
                game = await scorer.new_game([names[seat] for seat in table])
                while deal := await scorer.deal(game):
                    if dice.random() < 0.05 and not scorer.archive.game(game).replay().position.winners:
                        await play.undo(scorer.access, game, deal)
                    if is_online and dice.random() < 0.15:
                        await scorer.sync()
                counted[game] = table, scorer.archive.game(game).replay().position
                if dice.random() < 0.1:
                    await games.delete_game(scorer.access, game)
                    del counted[game]
            for phone in dice.sample(phones, 3):
                await phone.sync()
            if evening == 2:
                other.empty()
            if evening == 4:
                await in_step(*phones)
                renamed = next(it for it in players.known_players(phones[5].access) if it.name == names[0])
                await players.rename_player(phones[5].access, renamed.id, "Annika")
                names[0] = "Annika"
                await in_step(phones[5], *phones)
            if evening == 6:
                await phones[0].sync()
                await phones[1].sync()
                shutil.rmtree(phones[0].folder)
                relay.empty()
                other.empty()
                await phones[1].sync()
                phones[0] = await Device(tmp_path / "new").join(invitation)
                assert phones[0].everything()[:2] == phones[1].everything()[:2]
        await in_step(*phones)
        await in_step(*phones, last := await Device(tmp_path / "last").join(invitation))

    played, won = Counter(), Counter()
    for table, position in counted.values():
        played.update(names[seat] for seat in table)
        won.update(names[table[side]] for side in position.winners)
    assert {game.id: game.totals for game in last.archive.summaries()} == {
        game: position.totals for game, (_, position) in counted.items()
    }
    for phone in (*phones, last):
        careers = standings(phone.archive.summaries())
        assert sorted((it.player.name, it.games, it.wins) for it in careers) == sorted(
            (name, played[name], won[name]) for name in played
        )
