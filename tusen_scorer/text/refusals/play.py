"""Refusals of rules, starts, entries, names and actions."""

from tusen_scorer.text.translator import later

SENTENCES = {
    "unknown_option": later("There is no house rule {value}. The house rules are: {allowed}."),
    "unknown_preset": later("There is no preset {value}. The presets are: {allowed}."),
    "option_value": later("The house rule {option} cannot be {value}. It can be: {allowed}."),
    "option_range": later(
        "The house rule {option} cannot be {value}. It is a whole number from {low} to {high}."
    ),
    "player_count": later("A game has {low} to {high} players, not {count}."),
    "mode_seats": later("The number of players in the mode “{mode}” is {seats}, not {count}."),
    "start_at_target": later("A starting total must be under the target of {limit}, and {total} is not."),
    "start_over_barrel": later("A starting total cannot be over the barrel at {limit}, and {total} is."),
    "start_without_try": later("No try would be left on the barrel: {tries} used of {limit}."),
    "missing": later("This is needed, and is missing."),
    "negative": later("This cannot be below 0, and is {value}."),
    "number_too_large": later("The number is too large. The limit is {limit}."),
    "too_many_entries": later("Too many entries. The limit for one game is {limit}."),
    "not_in_draw": later("Dra 1000 has no declarer, bid or write-off."),
    "no_write_offs": later("These rules have no write-offs."),
    "no_dark_bids": later("These rules have no dark bids."),
    "no_ace_marriage": later("These rules have no marriage of aces."),
    "bid_too_low": later("A bid is at least {limit}, not {bid}."),
    "bid_too_high": later("A bid is at most {limit}, not {bid}."),
    "bid_off_step": later("Bids go in steps of {step}, so {bid} cannot be bid."),
    "sitter_named": later("This names the dealer, who sits the deal out."),
    "points_miss_pack": later("The card points add up to {total}, not {limit}."),
    "points_over_pack": later("The card points add up to {total}, and the pack has only {limit}."),
    "points_missing": later("Card points are missing for more than one player."),
    "talon_outside_four": later("The talon is recorded only in a game of four."),
    "talon_size": later("The number of cards in the talon is {limit}, not {cards}."),
    "unknown_card": later("There is no card {value}. Cards are written like AH, 10D, KC or 9S."),
    "card_twice": later("The card {value} is there twice."),
    "name_empty": later("A name cannot be empty."),
    "name_too_long": later("The name is too long. The limit is {limit} characters."),
    "name_twice": later("Two players cannot both be called “{name}”."),
    "title_too_long": later("The text is too long. The limit is {limit} characters."),
    "note_too_long": later("The note is too long. The limit is {limit} characters."),
    "control_character": later("The text holds the control character {code_point}."),
    "game_over": later("The game is already won."),
    "game_moved_on": later("The game was changed on another screen meanwhile. Look at the sheet first."),
    "entry_gone": later("That deal is no longer on the sheet."),
    "nothing_to_redo": later("There is nothing to redo."),
    "cannot_take_back": later("This was changed again later. Take back the later change first."),
    "no_such_game": later("There is no game with the id {value}."),
    "no_such_player": later("That player is no longer in the archive."),
    "name_taken": later(
        "There is already a player called “{name}”. If it is the same person, merge the two."
    ),
    "merge_shared_game": later(
        "{one} and {other} have played in the same game, so they cannot be one person."
    ),
    "watching_only": later("This link is for watching. It cannot change anything."),
    "link_expired": later("This link is no longer valid. Ask for the new one."),
}
