"""Groups and guests: archives that are kept in step, and tables that are shown, through Nostr relays.

`groups.Groups` is the way in, and `exchange` describes the protocol.
"""
