"""Refusals from groups, guests' links and relays. None quotes a link, since that holds a secret."""

from tusen_scorer.text.translator import later

SENTENCES = {
    "not_an_invitation": later("This is not an invitation to a group."),
    "not_a_guest_link": later("This is not a guest's link."),
    "invitation_damaged": later("This link is cut short or altered. Ask for it again."),
    "invitation_renewed": later("The group's invitation has been renewed. Ask a member for the new one."),
    "invitation_replaced": later("This is an old invitation to {value}. This device has a newer one."),
    "invitation_unrelated": later(
        "This invitation does not follow from the one that this device has for {value}, which still works."
        " If you trust whoever sent it, leave the group and open it again."
    ),
    "group_not_found": later(
        "No relay knows this group. Ask a member to open the app while online, and try again."
    ),
    "group_needs_update": later("Another phone has a newer version of Tusen. Update the app to get it all."),
    "group_name_taken": later("There is a group called {value} on this device already."),
    "group_not_joined": later("{value} is on this device alone. Open an invitation to join it again."),
    "membership_damaged": later("This device's key to {value} is damaged. Open the invitation again."),
    "not_a_relay": later("{value} is not a relay's address. It must begin with wss://."),
    "relay_count": later("Give from 1 to {limit} relays."),
    "relay_unreachable": later("{relay} cannot be reached."),
    "relay_silent": later("{relay} does not answer."),
    "relay_busy": later("{relay} asks to be sent less at a time."),
    "relay_refused": later("{relay} refuses, and says {value}."),
    "relay_junk": later("{relay} does not answer as a relay should."),
    "relay_forgets": later("{relay} does not keep what it is sent."),
    "parcels_missing": later(
        "Some of the group's changes are lost or damaged on the relays. They come when a phone that has them"
        " is opened."
    ),
    "parcel_garbled": later("Another phone sent something that cannot be read. It was left out."),
    "parcel_too_large": later("Another phone sent something larger than {limit} MB. It was left out."),
    "exchange_failed": later("The exchange failed ({detail}). Nothing on this device is lost."),
}
