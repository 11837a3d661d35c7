"""Numbers as the sheet writes them, with a real minus sign."""


def plain(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else plain(number)
