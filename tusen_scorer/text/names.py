"""Names shortened to fit, and still told apart."""

from collections.abc import Callable, Iterator, Sequence


def shortened(names: Sequence[str], fits: Callable[[str], bool]) -> tuple[str, ...]:
    """Each name cut until it fits, keeping whatever sets it apart from the others at the table.

    >>> shortened(["Aleksandra", "Aleksander", "Maximiliana", "Bo"], lambda text: len(text) <= 8)
    ('Alek…dra', 'Alek…der', 'Maximil…', 'Bo')
    """
    return tuple(_short(names, seat, fits) for seat in range(len(names)))


def _short(names: Sequence[str], seat: int, fits: Callable[[str], bool]) -> str:
    name = names[seat]
    if fits(name):
        return name
    others = [other.casefold() for other in names if other != name]
    for head, tail in _cuts(name, fits):
        if not any(other.startswith(head.casefold()) and other.endswith(tail.casefold()) for other in others):
            return f"{head}…{tail}"
    return f"{_head(name, str(seat + 1), fits)}…{seat + 1}"


def _cuts(name: str, fits: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    for tail in ("", name[-3:], name[-2:], name[-1:]):
        if head := _head(name, tail, fits):
            yield head, tail


def _head(name: str, tail: str, fits: Callable[[str], bool]) -> str:
    heads = (name[:length].rstrip() for length in range(len(name) - len(tail) - 1, 0, -1))
    return next((head for head in heads if fits(f"{head}…{tail}")), "")
