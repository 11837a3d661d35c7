"""The commands that make this computer a member of a group, and exchange with its relays."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import later

from .options import AsJson, DataDir, Language, Setup, setup
from .terminal import progress_bar, say, say_json, say_table, warn

if TYPE_CHECKING:
    from tusen_scorer.app.access import SharedArchive
    from tusen_scorer.group.groups import Groups
    from tusen_scorer.group.member import Member

Name = Annotated[str, typer.Argument(metavar="NAME", help=later("The group's name."))]
Site = Annotated[
    str | None,
    typer.Option(
        "--site", metavar="URL", help=later("The offline app's address, to begin the invitation with.")
    ),
]


def create(
    context: typer.Context, name: Name, site: Site = None, lang: Language = None, data_dir: DataDir = None
) -> None:
    from tusen_scorer.game.typed_text import clean_name, name_key

    chosen = setup(context, data_dir, lang)
    groups = _groups(chosen)
    if name_key(clean_name(name)) in (name_key(shared.archive.name) for shared in groups.archives.groups()):
        raise Refusal("group_name_taken", value=name)

    async def run() -> None:
        member = await groups.start(name, site=_site(site))
        say(member.invitation())
        await _exchange_or_warn(chosen, member)

    asyncio.run(run())


def join(
    context: typer.Context,
    link: Annotated[str, typer.Argument(metavar="LINK", help=later("The group's invitation."))],
    lang: Language = None,
    data_dir: DataDir = None,
) -> None:
    chosen, site = setup(context, data_dir, lang), ""
    with suppress(Refusal):
        site = _site(next((word for word in link.split() if "#/join/" in word), "").partition("#")[0])

    async def run() -> None:
        async with progress_bar(chosen.t("Fetching the games")) as progress:
            member = await _groups(chosen).join(link, progress, site)
        say(chosen.t("Joined {group}. Games: {count}.", group=member.name, count=_count(member)))
        if (status := member.status).state != "sent":
            raise status.cause or Refusal("parcels_missing")

    asyncio.run(run())


def list_groups(
    context: typer.Context, as_json: AsJson = False, lang: Language = None, data_dir: DataDir = None
) -> None:
    chosen = setup(context, data_dir, lang)
    t, groups = chosen.t, _groups(chosen)
    states = {
        "sent": t("sent"),
        "left": t("on this device alone"),
        "renewed": t("ask for the new invitation"),
        "update": t("update the app"),
    }

    async def rows() -> list[dict[str, Any]]:
        members, found = {member.id: member for member in groups.members()}, []
        for shared in groups.archives.groups():
            archive, member = shared.archive, members.get(shared.archive.group_id)
            status = await member.stored_status() if member else None
            state = "left" if status is None else status.state if status.state in states else "waiting"
            row = {
                "id": archive.group_id,
                "name": archive.name,
                "games": len(archive.summaries()),
                "state": state,
            }
            relays = list(member.relays) if member else []
            found.append(row | {"waiting": status.waiting if status else 0, "relays": relays})
        return found

    listed = asyncio.run(rows())
    if as_json:
        say_json(listed)
    elif not listed:
        say(t("This computer is in no group."))
    else:
        table = [
            [
                row["name"],
                str(row["games"]),
                states.get(row["state"]) or t("not sent: {count}", count=row["waiting"]),
            ]
            for row in listed
        ]
        say_table([t("Group"), t("Games"), t("State")], table, right=[1])


def invite(
    context: typer.Context,
    name: Name,
    renew: Annotated[
        bool, typer.Option("--renew", help=later("Make a new invitation, and shut out the old one."))
    ] = False,
    site: Site = None,
    lang: Language = None,
    data_dir: DataDir = None,
) -> None:
    chosen, address = setup(context, data_dir, lang), _site(site)
    groups = _groups(chosen)
    shared = groups.archives.find(name)

    async def renewed() -> None:
        from tusen_scorer.group.links import named_relays

        member = await groups.renew(shared, named_relays())
        say(member.invitation(address))
        if not await member.announce_renewals():
            warn(chosen.t("No relay has been told of the renewal yet. Run “tusen sync” when online."))
        await _exchange_or_warn(chosen, member)

    if renew:
        asyncio.run(renewed())
    elif member := groups.member(shared):
        say(member.invitation(address))
    else:
        raise Refusal("group_not_joined", value=shared.archive.name)


def leave(context: typer.Context, name: Name, lang: Language = None, data_dir: DataDir = None) -> None:
    chosen = setup(context, data_dir, lang)
    groups = _groups(chosen)
    shared = groups.archives.find(name)
    asyncio.run(groups.leave(shared))
    say(chosen.t("Left {group}. Its games stay on this device.", group=shared.archive.name))


def sync(context: typer.Context, lang: Language = None, data_dir: DataDir = None) -> None:
    chosen = setup(context, data_dir, lang)
    t, groups = chosen.t, _groups(chosen)

    async def exchange(shared: "SharedArchive") -> bool:
        try:
            if member := groups.member(shared):
                await member.exchange()
                say(t("{group} is in step. Games: {count}.", group=member.name, count=_count(member)))
                warn(*(refusal_text(t, trouble) for trouble in member.relays.values() if trouble))
        except Refusal as refusal:
            warn(f"{shared.archive.name}: {refusal_text(t, refusal)}")
            return False
        return True

    async def run() -> list[bool]:
        return await asyncio.gather(*map(exchange, groups.archives.groups()))

    if not all(asyncio.run(run())):
        raise typer.Exit(1)
    if not groups.members():
        say(t("This computer is in no group."))


def _groups(chosen: Setup) -> "Groups":
    from tusen_scorer.group.groups import Groups
    from tusen_scorer.hosts.group_network import ComputerNetwork

    return Groups(chosen.archives().own, ComputerNetwork())


def _site(typed: str | None) -> str:
    from tusen_scorer.formats.link import site_address

    return site_address(typed, as_folder=True) if typed else ""


def _count(member: "Member") -> int:
    return len(member.shared.archive.summaries())


async def _exchange_or_warn(chosen: Setup, member: "Member") -> None:
    try:
        await member.exchange()
    except Refusal as refusal:
        advice = chosen.t("The invitation works once “tusen sync” has reached a relay.")
        warn(refusal_text(chosen.t, refusal), advice)
