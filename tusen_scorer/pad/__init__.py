"""The entry pad without its drawing: the draft, both pads, the preview and the keyboard. No Flet here."""
