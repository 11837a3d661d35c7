"""Refusals of importing, and of typing in old games."""

from tusen_scorer.text.translator import later

SENTENCES = {
    "total_needed": later("{name}: the total is missing."),
    "row_empty": later("Type at least one total. An empty cell means no change."),
    "not_name_and_player": later("{value} should be a name, “=” and a player, such as Annie=Anna."),
    "nobody_so_named": later("The archive has no player called {value}."),
    "name_is_a_player": later("{value} is a player in the archive. Two players are merged in the app."),
    "name_in_no_file": later("None of the files has a player called {value}."),
    "cannot_be_that_player": later("{value} cannot be that player, since the two are in one game."),
    "who_is_it": later("Say whether {name} is the same person as {other}. Nothing was stored."),
    "is_it_the_same_game": later("Say whether this is a game that the archive has. Nothing was stored."),
}
