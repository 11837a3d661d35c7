import itertools

import flet as ft
import msgpack
import pytest
from flet.messaging.protocol import configure_encode_object_for_msgpack

from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.widgets.text import short_names, width_of

GROUNDS = (theme.PAPER, theme.PANEL, theme.KEY, theme.PREVIEW)
PAIRS = [
    *(
        (ink, ground)
        for ink in (theme.INK, theme.MUTED, theme.RED, theme.GREEN, theme.AMBER, *theme.PLAYERS)
        for ground in GROUNDS
    ),
    *((ink, theme.FELT) for ink in (theme.ON_FELT, theme.MUTED_ON_FELT, theme.BRASS)),
    (theme.ON_GREEN, theme.GREEN),
    (theme.ON_BRASS, theme.BRASS),
    (theme.PAPER, theme.RED),
]


def contrast(one, other, dark):
    return ratio(theme.PALETTE[one][dark], theme.PALETTE[other][dark])


def ratio(one, other):
    def luminance(color):
        channels = [value / 255 for value in bytes.fromhex(color[1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("dark", [False, True])
def test_text_and_outlines_meet_wcag_aa(dark):
    assert [pair for pair in PAIRS if contrast(*pair, dark) < 4.5] == []
    assert [ground for ground in GROUNDS if contrast(theme.OUTLINE, ground, dark) < 3] == []


@pytest.mark.parametrize(
    "names",
    [
        ("Aleksandra", "Aleksander", "Maximiliana", "Bartłomiej"),
        ("Anna Maria Berg", "Anna Karin Berg", "Anna Märta Berg", "Anna"),
        ("W" * 40, "W" * 39, "W" * 38 + "x", "😀" * 20),
    ],
)
@pytest.mark.parametrize("width", [48, 68, 110])
def test_shortened_names_fit_and_stay_distinct(names, width):
    short = short_names(names, 13, width)
    assert len(set(short)) == len(names)
    assert max(width_of(name) * 13 for name in short) <= width


@pytest.mark.parametrize("dark", [False, True])
def test_the_theme_is_sent_as_flet_would_send_it(dark):
    encode = configure_encode_object_for_msgpack(ft.BaseControl)
    sent = theme.theme_as_sent(dark)
    built = ft.Theme(
        color_scheme=ft.ColorScheme(**sent["color_scheme"]),
        font_family=sent["font_family"],
        text_theme=ft.TextTheme(body_medium=ft.TextStyle(**sent["text_theme"]["body_medium"])),
        visual_density=ft.VisualDensity(sent["visual_density"]),
        focus_color=sent["focus_color"],
    )
    assert msgpack.unpackb(msgpack.packb(built, default=encode)) == sent


@pytest.mark.parametrize("dark", [False, True])
def test_players_colours_can_be_read_on_the_felt(dark):
    felt = theme.PALETTE[theme.FELT][dark]
    assert min(ratio(color, felt) for color in theme.player_colors(range(8), on_felt=True)) >= 4.5


def test_a_player_keeps_a_colour_and_no_table_has_one_twice():
    own = {place: theme.player_colors([place])[0] for place in range(14)}
    assert theme.player_colors(range(14)) == tuple(own.values())
    for places in itertools.permutations([*range(0, 14, 2), 7, 11, None], 4):
        colors = theme.player_colors(places)
        assert len(set(colors)) == 4
        for place, color in zip(places, colors, strict=True):
            if place is not None and [own.get(other) for other in places].count(own[place]) == 1:
                assert color == own[place]
