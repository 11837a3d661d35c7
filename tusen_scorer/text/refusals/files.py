"""Refusals of game files, sheets and backups."""

from tusen_scorer.text.translator import later

SENTENCES = {
    "unknown_key": later("The key {value} is not known here. The keys are: {allowed}."),
    "not_an_object": later("This must be a JSON object, not {value}."),
    "not_a_list": later("This must be a list, not {value}."),
    "not_text": later("This must be text, not {value}."),
    "not_whole_number": later("This must be a whole number, not {value}."),
    "not_true_or_false": later("This must be true or false, not {value}."),
    "not_a_time": later("This must be a date or time such as 2026-12-24T19:30, not {value}."),
    "not_one_of": later("This cannot be {value}. It can be: {allowed}."),
    "unknown_player": later("There is no player {value} in this game. The players are: {allowed}."),
    "id_twice": later("The id {value} is used twice."),
    "change_out_of_step": later("This change does not follow from those before it."),
    "log_disagrees": later(
        "The log does not lead to these entries. If you edited the entries, remove the log."
    ),
    "newer_format": later(
        "This has format version {version}, and this app reads up to {limit}. Update the app."
    ),
}
