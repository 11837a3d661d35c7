"""Why the pad did not take a key."""

from tusen_scorer.text.translator import later

SENTENCES = {
    "pad_player_first": later("First choose who plays."),
    "pad_bid_first": later("First choose the bid."),
    "pad_bid_typo": later(
        "{bid} cannot be bid: bids go from {low} to {high} in steps of {step}. Erase it first."
    ),
    "pad_no_such_seat": later("Choose a player from 1 to {limit}."),
    "pad_sits_out": later("The dealer sits this deal out."),
    "pad_all_typed": later("The card points are all typed. Tap a player to change a number."),
    "pad_which_hundred": later("Which number has three digits? Tap that player, and then 100+."),
    "pad_hundred_unfinished": later("100+ needs two more digits."),
    "pad_points_first": later("First type the card points."),
    "pad_all_scored": later("The scores are all in. Tap a player to change one."),
    "pad_score_first": later("First give the score."),
    "pad_made_or_failed": later("Choose Made or Failed."),
    "pad_marriages_are_in": later("Here a score includes its marriages, so they are not entered."),
    "pad_no_points": later("A write-off or a redeal has no points to type."),
    "pad_amount_first": later("Choose a player, and type a number from 1 up."),
    "pad_nothing_to_erase": later("There is nothing to erase."),
    "pad_look_first": later("A key was not taken. Check the deal, and then save it again."),
    "pad_choice_first": later("First choose how your table gives its scores."),
    "pad_too_many_digits": later("The number can have at most {limit} digits."),
    "pad_not_below_zero": later("This number cannot be below zero."),
    "pad_whole_number": later("Type a whole number, and then Enter."),
    "nobody_leads": later("Nothing is scored yet, so nobody would win. Drop the game instead."),
    "pad_no_such_key": later("That key does nothing in this step."),
}
