"""A game as one HTML page that needs nothing else: the result, the sheet, every explanation and the log."""

from collections.abc import Iterable, Sequence
from html import escape

from tusen_scorer.records.change import Act, Change
from tusen_scorer.records.game import Game
from tusen_scorer.records.log import corrected
from tusen_scorer.scoring.reasons import Reason
from tusen_scorer.scoring.replay import Replay, Row
from tusen_scorer.scoring.rules import OPTIONS, PRESETS
from tusen_scorer.text.entries import entry_headline, entry_particulars
from tusen_scorer.text.house_rules import differing, option_title, rules_name, value_label
from tusen_scorer.text.numbers import plain, signed
from tusen_scorer.text.reasons import flag_text, reason_text
from tusen_scorer.text.report import change_sides, change_title
from tusen_scorer.text.results import winners_text
from tusen_scorer.text.terms import mode_name
from tusen_scorer.text.translator import Translator

from .page_style import STYLE

_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""


class Html(str):
    """Markup. Any other text is escaped on its way into a tag."""


def tag(name: str, *content: str | Iterable[str], **attributes: str) -> Html:
    """An element. The attribute `kind` is written as `class`."""
    parts = [part for each in content for part in ([each] if isinstance(each, str) else each)]
    inner = "".join(part if isinstance(part, Html) else escape(part) for part in parts)
    marks = "".join(
        f' {key.replace("kind", "class")}="{escape(value)}"' for key, value in attributes.items() if value
    )
    return Html(f"<{name}{marks}>{inner}</{name}>" + "\n" * (name in ("tr", "article", "section")))


def write_page(t: Translator, game: Game) -> str:
    replay, title = game.replay(), game.details.title or " · ".join(game.names)
    body = tag(
        "body",
        _header(t, game, replay, title),
        _section(t("Score sheet"), _sheet(t, game, replay)),
        _section(t("Every number explained"), *(_explanation(t, row, game.names) for row in replay.rows)),
        _section(t("House rules"), *_rules(t, game)),
        _section(t("Log"), *_log(t, game)),
        tag("footer", "Tusen Scorer"),
    )
    head = tag("head", Html(_HEAD), tag("title", title), tag("style", Html(STYLE)))
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang=t.language)}\n"


def _section(title: str, *content: Html) -> Html:
    return tag("section", tag("h2", title), content) if content else Html()


def _header(t: Translator, game: Game, replay: Replay, title: str) -> Html:
    details, table, position = game.details, game.table, replay.position
    facts = (
        details.started and t.date(details.started),
        mode_name(t, table.mode),
        t("Rules: {preset}", preset=rules_name(t, table.rules, table.mode)),
    )
    totals = (
        tag("div", tag("b", plain(total)), name, kind="winner" * (seat in position.winners))
        for seat, (name, total) in enumerate(zip(game.names, position.totals, strict=True))
    )
    return tag(
        "header",
        tag("h1", title),
        tag("p", " · ".join(filter(None, facts))),
        tag("p", details.note, kind="note") if details.note else "",
        tag("p", winners_text(t, game.names, position.winners), kind="result"),
        tag("div", totals, kind="totals"),
    )


def _sheet(t: Translator, game: Game, replay: Replay) -> Html:
    marked, names = corrected(game), game.names
    rows = []
    if game.table.start:
        totals = (tag("td", tag("b", plain(start.total)), kind="number") for start in game.table.start)
        rows.append(tag("tr", tag("td"), tag("td", t("Carried over")), totals))
    for row in replay.rows:
        entry = tag(
            "td",
            tag("a", entry_headline(t, row.entry, names), href=f"#entry-{row.number}"),
            tag("small", t("Corrected")) if row.entry.id in marked else "",
            (tag("small", flag_text(t, flag, names), kind="flag") for flag in row.flags),
        )
        number = tag("th", str(row.number), scope="row", kind="index")
        cells = (_total(row, seat) for seat in game.table.seats)
        rows.append(tag("tr", number, entry, cells, kind="" if row.counted else "uncounted"))
    headings = [tag("th", "#", kind="index"), tag("th", t("Entry"), kind="entry")]
    headings += [tag("th", name, scope="col", kind="number") for name in names]
    return tag("table", tag("thead", tag("tr", headings)), tag("tbody", rows))


def _total(row: Row, seat: int) -> Html:
    standing, change = row.after.standings[seat], row.change(seat)
    return tag(
        "td",
        tag("b", plain(standing.total), kind="barrel" * standing.on_barrel),
        tag("small", signed(change), kind="loss" * (change < 0)) if change else "",
        kind="number",
    )


def _explanation(t: Translator, row: Row, names: Sequence[str]) -> Html:
    steps = (
        tag(
            "div",
            tag("h4", tag("span", name), tag("b", f"{plain(before)} → {plain(after)}")),
            (_step(t, reason) for reason in reasons),
        )
        for name, before, after, reasons in zip(
            names, row.before.totals, row.after.totals, row.reasons, strict=True
        )
        if reasons
    )
    return tag(
        "article",
        tag("h3", f"{row.number}. {entry_headline(t, row.entry, names)}"),
        tag("small", " · ".join(entry_particulars(t, row.entry, names))),
        (tag("p", flag_text(t, flag, names), kind="flag") for flag in row.flags),
        tag("div", steps, kind="steps"),
        id=f"entry-{row.number}",
    )


def _step(t: Translator, reason: Reason) -> Html:
    links = (part for deal in reason.deals for part in (" ", tag("a", f"#{deal}", href=f"#entry-{deal}")))
    points = tag("b", signed(reason.points), kind="loss" * (reason.points < 0)) if reason.points else ""
    return tag("p", tag("span", reason_text(t, reason), links), points)


def _rules(t: Translator, game: Game) -> list[Html]:
    rules, mode = game.table.rules, game.table.mode
    changed = differing(rules, PRESETS[rules.preset], mode)
    items = (
        tag(
            "li",
            tag(
                "b" if name in changed else "span", f"{option_title(t, name)}: {value_label(t, name, value)}"
            ),
        )
        for name, value in rules.values().items()
        if OPTIONS[name].applies(rules, mode)
    )
    return [
        tag("p", rules_name(t, rules, mode)),
        tag("small", t("What differs from the preset is in bold.")) if changed else Html(),
        tag("ul", items, kind="rules"),
    ]


def _log(t: Translator, game: Game) -> list[Html]:
    """An entry's first saving is on the sheet already, and is left out."""
    seen, articles = set(), []
    for change in game.changes:
        entry_id = change.entry.id if change.entry else ""
        if change.act is not Act.ADD or entry_id in seen:
            articles.append(_change(t, change, game.names))
        seen.add(entry_id)
    return articles or [tag("p", t("Nothing has been corrected or undone."))]


def _change(t: Translator, change: Change, names: Sequence[str]) -> Html:
    before, after = change_sides(t, change, names)
    return tag(
        "article",
        tag("h3", change_title(t, change)),
        tag("small", t.date_and_time(change.time)),
        tag("p", tag("del", before)) if before else "",
        tag("p", after) if after else "",
        tag("p", change.reason, kind="note") if change.reason else "",
    )
