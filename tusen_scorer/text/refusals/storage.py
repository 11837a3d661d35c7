"""Refusals from the archive."""

from tusen_scorer.text.translator import later

SENTENCES = {
    "storage_full": later("Not saved: the storage is full. Free some space and try again."),
    "storage_read_only": later("Not saved: the app may not write to its data folder."),
    "storage_failed": later("Not saved: the storage reported an error ({detail})."),
    "storage_unreadable": later("This could not be read ({detail})."),
    "archive_busy": later("Not saved: another program is writing to the archive. Try again in a moment."),
    "file_damaged": later("This file is damaged, and was not opened."),
    "file_misnamed": later("This file was copied or renamed in the data folder, and was not opened."),
    "group_game_stays": later("A group's game cannot be removed for good. Any member can restore it."),
    "would_replace": later(
        "This file is there already, and is not an earlier export of games that this archive holds. Choose"
        " another name, or add --force to replace it."
    ),
    "too_many_groups": later("There are more than {limit} groups."),
    "not_a_group_id": later("{value} is not a group's id."),
    "facts_lost": later(
        "This file is damaged, and was moved to the folder “{folder}”. The games are unharmed, but changes to"
        " the players, such as renames and merges, may be lost. Check the players and the deleted games."
    ),
    "upgrade_differs": later(
        "This game may have changed in the upgrade. Its old file is kept in the folder “{folder}”."
    ),
    "game_not_deleted": later("Only a deleted game can be removed for good. Delete it first."),
    "player_has_games": later("{name} is in a game or a deleted game, and so cannot be removed."),
    "merge_deleted_game": later(
        "{one} and {other} both played in a deleted game: {game}. Remove that game for good, and they can be"
        " merged."
    ),
    "no_such_group": later("There is no group called {value} on this device."),
    "group_name_shared": later("Several groups are called {value}. Give one of their ids: {allowed}."),
    "too_many_facts": later("There are more than {limit} records of players, rules and deletions."),
    "fact_too_large": later("A record of players, rules or deletions is longer than {limit} bytes."),
    "fact_garbled": later("A record of players, rules or deletions is garbled."),
    "file_set_aside": later(
        "This file is damaged. It was moved to the folder “{folder}”, and the rest is unharmed."
    ),
}
