"""The roles that people have given a sheet's columns, kept for the next sheet with the same headings."""

from contextlib import suppress

from tusen_scorer.game.sheet_layout import Choices, Role, SheetReport, headings_key

from .access import ArchiveAccess

_TOPIC = "columns"


def remembered_choices(access: ArchiveAccess) -> Choices:
    """The choices that the preview begins with. Roles that only a newer app knows are passed over."""
    roles = {}
    for key, stored in access.archive.facts.values(_TOPIC).items():
        with suppress(AttributeError, ValueError):
            roles[key] = {int(index): Role(role) for index, role in stored.items() if index.isdecimal()}
    return Choices(roles=roles)


async def remember_roles(access: ArchiveAccess, sheet: SheetReport | None) -> None:
    """Keep the roles that were chosen for an imported sheet, in place of any earlier ones."""
    chosen = {
        headings_key(columns): {str(index): own.role.value for index, own in enumerate(columns) if own.chosen}
        or None
        for columns in (view.layout.columns for view in (sheet.views if sheet else ()))
    }
    if any(access.archive.facts.value(_TOPIC, key) != roles for key, roles in chosen.items()):
        async with access.writing() as archive:
            archive.facts.record_all(_TOPIC, chosen)
