"""Everything that reads what earlier releases wrote, and gives it in today's form."""
