"""Refusals from the server, the desktop window and the site builder."""

from tusen_scorer.text.translator import later

SENTENCES = {
    "port_in_use": later("Port {port} is in use. Choose another with --port."),
}
