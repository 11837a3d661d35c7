"""Every action, who may do it, and who is told. Screens and commands write only through here."""
