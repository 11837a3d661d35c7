"""What the relays say of an invitation before it is used, and telling them that it has been renewed."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from tusen_scorer.game.typed_text import clean_name
from tusen_scorer.scoring.refusal import Refusal

from .exchange import MARKER, RENEWED
from .keys import Keys
from .links import Invitation
from .mailbox import Mailbox
from .network import Surroundings
from .parcels import Card, pack
from .relay import RelayTrouble, connected

_CARDS_LOOKED_AT = 3


class Preview(NamedTuple):
    """The group that an invitation leads to."""

    id: str
    name: str
    games: int
    generation: int
    proof: str


async def look_up(invitation: Invitation, around: Surroundings) -> Preview:
    """Ask every relay. Once one has shown the group, the others get a moment to tell of a renewal."""
    keys, timing = Keys.of_group(around.network, invitation), around.timing

    async def ask(address: str) -> Preview:
        async with connected(around.network, address, timing.answer) as relay:
            mailbox = Mailbox(relay, keys, around.courtesy, timing)
            if await mailbox.card(RENEWED) is not None:
                raise Refusal("invitation_renewed")
            letters = await mailbox.newest_cards(_CARDS_LOOKED_AT)
        cards = [Card.unpacked(plain) for place, plain in letters if place != keys.tag(MARKER)]
        if not cards:
            raise Refusal("group_not_found")
        card = max(cards, key=lambda card: card.size)
        return Preview(card.group, clean_name(card.name), card.games, card.generation, card.proof)

    async def answer(address: str) -> Preview | Refusal:
        try:
            preview = await ask(address)
        except Refusal as refusal:
            return refusal
        if limit.when() is None:
            limit.reschedule(asyncio.get_running_loop().time() + timing.answer / 10)
        return preview

    with suppress(TimeoutError):
        async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as group:
            tasks = [group.create_task(answer(address)) for address in invitation.relays]
    answers = [task.result() for task in tasks if not task.cancelled()]
    previews = [found for found in answers if isinstance(found, Preview)]
    refusals = sorted((found for found in answers if isinstance(found, Refusal)), key=_weight)
    if not previews or (refusals and refusals[0].code == "invitation_renewed"):
        raise refusals[0]
    return max(previews, key=lambda preview: preview.games)


async def announce_renewal(old: Invitation, around: Surroundings) -> list[str]:
    """Leave word for the holders of an invitation that it no longer works. Gives the relays that have it."""
    keys, timing = Keys.of_group(around.network, old), around.timing

    async def announce(address: str) -> str:
        with suppress(RelayTrouble):
            async with connected(around.network, address, timing.answer) as relay:
                mailbox = Mailbox(relay, keys, around.courtesy, timing)
                if await mailbox.card(RENEWED) is None:
                    await mailbox.put_card(RENEWED, pack(RENEWED))
                return address
        return ""

    return list(filter(None, await asyncio.gather(*map(announce, old.relays))))


def _weight(refusal: Refusal) -> tuple[bool, bool, bool]:
    """Sorts the most telling first."""
    code = refusal.code
    return code != "invitation_renewed", isinstance(refusal, RelayTrouble), code == "group_not_found"
