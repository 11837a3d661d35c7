"""Refusals of game files, links and backups."""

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
        "The log does not lead to the game as it is written here. If you edited the game, remove the log."
    ),
    "newer_format": later(
        "This has format version {version}, and this app reads up to {limit}. Update the app."
    ),
    "file_empty": later("The file is empty."),
    "file_unreadable": later("The file could not be read ({detail})."),
    "file_unwritable": later("The file could not be written ({detail})."),
    "not_a_known_file": later("This is not a game file, a sheet or a backup."),
    "is_a_backup": later("This is a backup, not one game. Import it instead."),
    "file_too_large": later(
        "The file is too large. The size limit for a game file or a sheet is {limit} MB."
    ),
    "backup_too_large": later("The file is too large. The size limit for a backup is {limit} MB."),
    "choice_too_large": later("The files are too large together. Choose at most {limit} MB at a time."),
    "upload_failed": later("The file did not arrive whole. Check the connection and choose it again."),
    "game_too_large": later("The game is too large. The size limit for one game in a backup is {limit} MB."),
    "archive_too_large": later(
        "The backup would pass its size limit of {limit} MB. Copy the data folder instead."
    ),
    "sheet_too_long": later(
        "The sheet would pass its size limit of {limit} MB. Export the game as JSON instead."
    ),
    "nested_too_deep": later("This is nested too deeply. The depth limit is {limit}."),
    "not_json": later("This is not valid JSON at line {line}, position {position}, near {value}."),
    "json_cut_off": later("This is not valid JSON: it ends too early. The file may be cut off."),
    "key_twice": later("The key {value} is given twice."),
    "backup_garbled": later("The backup is damaged: it is no longer valid Unicode."),
    "ids_miss_players": later("There must be one id for each player."),
    "unknown_encoding": later("There is no encoding {value}. The usual ones are: {allowed}."),
    "wrong_encoding": later(
        "This is not text in the encoding {value}. Save the file as UTF-8, or choose its encoding."
    ),
    "several_games": later("The number of games in this file is {count}. Import it to take them all."),
    "which_game_to_score": later(
        "The number of games in this file is {count}. Choose one with --game, or import them all."
    ),
    "no_game_numbered": later("There is no game {number}. The number of games in this file is {count}."),
    "no_finished_games": later("There is no finished game to export."),
    "too_many_results": later(
        "The sheet would pass its size limit of {limit} MB. Export it as CSV, or take a backup."
    ),
    "not_a_delimiter": later("The delimiter cannot be {value}. It can be: {allowed}."),
    "unknown_format": later("There is no format {value}. The formats are: {allowed}."),
    "backup_format": later(
        "A backup ends in .json, and all results in .csv or .xlsx. To export one game, name it with --game."
    ),
    "archive_file": later("The archive keeps its own data there. Choose another name or folder."),
    "not_an_assignment": later("A house rule is set as OPTION=VALUE, not as {value}."),
    "no_such_file": later("There is no such file."),
    "is_a_folder": later("This is a folder, not a file."),
    "system_error": later("The system reported an error ({detail})."),
    "unknown_language": later("There is no language {value}. The languages are: {allowed}."),
    "option_before_command": later("Put --port, --no-open and --lan after the command."),
    "no_player_named": later("There is no player {value} in the archive."),
    "not_a_day": later("A day is written like 2026-12-24, not {value}."),
    "period_backwards": later("The period ends before it begins."),
    "no_link": later("There is no link to a game in this text."),
    "link_damaged": later("This link is cut short or altered. Ask for it again, and copy all of it."),
    "link_newer": later("This link was made by a newer version of the app. Update the app to open it."),
    "link_too_large": later("This link holds more than a game file may, which is {limit} MB."),
    "too_long_for_link": later("This game is over {limit} MB, too much for a link. Send it as a game file."),
    "not_a_site": later("{value} is not a web address, such as https://example.org/tusen/."),
}
