"""The entry pad's logic, with no Flet and no storage.

A tap on Made goes this way:

1. `ui.table.pad_screen.PadScreen` gets the place that was tapped, and `faces.key_at` says that it is the key
   `keys.SaveAs(True)`.
2. `preview.entry_to_save` turns the draft into a `SaidDeal`.
3. `app.scorekeeper.Scorekeeper.save` stores it, and puts a new draft on the pad.

A key that only changes the draft goes to `editor.Editor.press` instead, and `edits.after_key` has its rule.
The `Editor` owns all that is on the pad. Everything else here is a value or a pure function.
"""
