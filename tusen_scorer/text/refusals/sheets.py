"""Refusals of spreadsheets."""

from tusen_scorer.text.translator import later

SENTENCES = {
    "workbook_too_large": later(
        "The workbook is too large when unpacked. The size limit for a sheet is {limit} MB."
    ),
    "old_workbook": later(
        "This workbook is in the old .xls format, or has a password. Save it as .xlsx or CSV."
    ),
    "workbook_damaged": later(
        "This is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV."
    ),
    "too_many_worksheets": later("Too many worksheets. The limit is {limit}."),
    "other_workbook": later(
        "This workbook is in the {extension} format, which is not read. Save it as .xlsx or CSV."
    ),
    "not_a_date": later("{value} is not a date with a day, a month and a year. Write it like 2019-04-20."),
    "declarer_cell": later(
        "The declarer has {value}. A minus belongs only to a failed bid, and is then the bid, {bid}."
    ),
    "partners_differ": later("{one} and {other} are partners, and must have the same number."),
    "winner_behind": later("{value} cannot be the winner: the totals give the game to someone else."),
    "not_the_seats": later("{value} must name each player of this game once, as in “{example}”."),
    "winner_twice": later("Row {other} names another winner of the same game."),
    "formula_uncomputed": later(
        "This formula has no saved value. Open the workbook in a spreadsheet program and save it."
    ),
    "stray_quote": later("A quotation mark here opens a cell, and is not closed at the cell's end."),
    "cell_too_long": later("A cell is too long. The limit is {limit} characters."),
    "too_many_rows": later("Too many rows, counting empty formatted ones. The limit is {limit}."),
    "too_many_columns": later("Too many columns. The limit is {limit}."),
    "no_header": later(
        "No header was found. A sheet needs a row with the players' names, above their numbers."
    ),
    "column_missing": later("The header has no column {value}."),
    "column_twice": later(
        "The columns {one} and {other} mean the same. If one is a player's, head it “NAME points”."
    ),
    "player_columns": later(
        "A game has {low} to {high} players. The columns that would be players are: {allowed}."
    ),
    "dealer_not_given": later(
        "This names the dealer, who sits the deal out. The players are: {allowed}. If the first of them did "
        "not deal first, add a column “Dealer” or the setting “first_dealer”."
    ),
    "cell_unheaded": later("{value} is in a column with no heading. Give the column one, or empty the cell."),
    "cell_unused": later("This cell must be empty in a row with this result."),
    "adjustment_cells": later("An adjustment has its points in the column of exactly one player."),
    "ambiguous_number": later("{value} could be a decimal number or thousands. Write it with digits only."),
    "deals_out_of_order": later(
        "Deal {number} comes after deal {before}. Deals go in the order played, and a new game begins at 1."
    ),
    "setting_values": later("The setting {value} takes one value, and this row has more."),
    "setting_twice": later("The setting {value} is already given in row {other}."),
    "setting_misspelt": later("There is no setting {value}. Did you mean “{name}”?"),
    "sheet_unclear": later(
        "The sheet can be read in more than one way. Import it in the app, or give {flag}."
    ),
    "no_games": later("The sheet has a header, but there is no game in it."),
    "worksheet_hidden": later("The worksheet is hidden."),
    "header_too_low": later("The header is too far down. The limit for filled rows above it is {limit}."),
    "no_such_column": later("No column is headed {value}. These columns of numbers are left: {allowed}."),
    "too_many_players": later("Too many players in one table. The limit is {limit}."),
    "no_names_beside_scores": later("No column of names with a column of scores was found."),
    "name_and_score": later("This cell is empty. A name needs a score, and a score needs a name."),
    "games_not_parted": later(
        "The rows do not show where one game ends. Add a column “Game” that numbers them."
    ),
    "places_not_totals": later(
        "These are places or counts, not totals. A result needs each player's final total."
    ),
    "total_too_high": later("{value} is at least twice the target, which no game gives. Correct the cell."),
    "total_jumps": later("{value} is far from the totals above and below it. Correct the cell."),
    "marriages_unknown": later(
        "A bid of {bid} takes a marriage, and the sheet shows none. Say which bids were made in a column "
        "“Result”, or who had the marriages in the columns “Hearts”, “Diamonds”, “Clubs” and “Spades”."
    ),
    "column_names_players": later(
        "This column names players, and its heading is not known. If it has marriages or the dealer, head it "
        "“Hearts”, “Dealer” or the like. If not, head it “Note”."
    ),
    "sheet_date_in_future": later("The date {value} is in the future. Check the year."),
    "date_too_early": later(
        "The date {value} is too long ago. Check the year, and give a day and a month too."
    ),
    "is_archive_file": later(
        "This is one of the archive's own files. Export the game first, with “tusen export”."
    ),
}
