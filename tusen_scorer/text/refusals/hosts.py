"""Refusals from the server, the desktop window and the site builder."""

from tusen_scorer.text.translator import later

SENTENCES = {
    "port_in_use": later("Port {port} is in use. Choose another with --port."),
    "cannot_listen": later("Port {port} could not be opened ({detail})."),
    "no_network": later(
        "This computer is on no home network. Connect it to one, or put its address in {variable}."
    ),
    "lan_address": later("{variable} must be this computer's address, such as 192.168.1.20, not {value}."),
    "wrong_address": later("Open Tusen by the address that it printed when it started."),
    "no_key": later("This link does not work, or has been renewed. Ask the scorer for the QR code."),
    "no_game_yet": later("No game has started yet. It will show here by itself."),
    "not_shared": later("To show a game on other phones, start the app with “tusen serve --lan”."),
    "site_folder_taken": later("This is not an empty folder or an earlier site, so it was left as it is."),
    "site_not_written": later("The site could not be written ({detail})."),
    "browser_storage_full": later(
        "Not saved: the browser's storage is full. Free some space on this device and try again."
    ),
    "browser_storage_refused": later(
        "Not saved: the browser refuses to store it. Allow site data for this page and try again."
    ),
}
