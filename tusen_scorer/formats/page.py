"""A game as one HTML page that needs nothing else: the result, the sheet, every explanation and the log."""

from collections.abc import Iterable
from html import escape

from tusen_scorer.game.change import Change
from tusen_scorer.game.game import Game
from tusen_scorer.game.log import corrected
from tusen_scorer.game.players import Names
from tusen_scorer.scoring.entries import Reseating, Tallies
from tusen_scorer.scoring.replay import Replay, Row
from tusen_scorer.scoring.rules import OPTIONS, PRESETS
from tusen_scorer.scoring.table import Start, Table
from tusen_scorer.text.changes import change_sides, change_title, logged_changes
from tusen_scorer.text.entries import entry_headline, entry_particulars, tallies_text, winners_text
from tusen_scorer.text.house_rules import differing, option_title, rules_name, value_label
from tusen_scorer.text.names import isolated_names, without_direction_controls
from tusen_scorer.text.numbers import plain, signed
from tusen_scorer.text.reasons import Step, flag_text, steps_of
from tusen_scorer.text.terms import mode_name
from tusen_scorer.text.translator import Translator

STYLE = """
:root { --paper: #FBF7EC; --panel: #EAE3D1; --preview: #FBEDC4; --ink: #1D2420; --muted: #525B54;
  --red: #B01E2A; --green: #0F5C44; --felt: #0F4A38; --on-felt: #FFFDF6; --brass: #F2C45A; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #111614; --panel: #2B3630; --preview: #2E2914; --ink: #F0ECDF; --muted: #AAB6AD;
    --red: #FF9C96; --green: #80D6AF; --felt: #0D3327; --on-felt: #F4F0E2; --brass: #E9BD5B; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1rem; max-width: 56rem; background: var(--paper); color: var(--ink);
  font: 1rem/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
header { padding: 1.5rem; border-radius: 1rem; background: var(--felt); color: var(--on-felt); }
h1, h2 { font-family: Georgia, serif; line-height: 1.15; }
h1 { margin: 0; font-size: 2rem; }
h2 { margin: 2rem 0 .5rem; color: var(--green); break-after: avoid; }
h3, h4, p { margin: .25rem 0; }
h3, h4 { font-size: 1rem; }
a { color: inherit; text-decoration: none; }
.result { margin-top: 1rem; color: var(--brass); font-size: 1.25rem; font-weight: 700; }
.totals, .steps { display: grid; gap: .5rem; }
.totals { grid-template-columns: repeat(auto-fit, minmax(5.5rem, 1fr)); text-align: center; }
.totals div { padding: .6rem .3rem; border: 1px solid #ffffff44; border-radius: .75rem; }
.totals b { display: block; font-size: 2rem; line-height: 1.1; }
.totals .winner { border-color: var(--brass); background: var(--brass); color: #1D2420; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
th, td { padding: .35rem .3rem; border-bottom: 1px solid var(--panel); text-align: left;
  vertical-align: top; }
thead th { border-bottom: 2px solid var(--green); }
tr, article { break-inside: avoid; }
.index { width: 2.6rem; color: var(--muted); font-weight: 400; }
.entry { width: 34%; }
.number { text-align: right; }
.number b { font-size: 1.1rem; white-space: nowrap; }
.barrel { padding: 0 .3rem; border: 2px solid var(--brass); border-radius: .5rem; }
small { display: block; color: var(--muted); font-size: .8rem; }
.loss, .flag { color: var(--red); }
.uncounted b { text-decoration: line-through; }
.note { white-space: pre-line; font-style: italic; }
article { padding: .6rem 0; border-bottom: 1px solid var(--panel); }
article:target { background: var(--preview); }
.steps { grid-template-columns: repeat(auto-fit, minmax(11rem, 1fr)); margin-top: .4rem; font-size: .85rem; }
.steps > div { padding: .3rem .6rem; border-left: 3px solid var(--panel); }
.steps h4, .steps p { display: flex; justify-content: space-between; gap: .6rem; overflow-wrap: anywhere; }
.steps b { white-space: nowrap; }
.steps a { text-decoration: underline; }
.rules { columns: 15rem; margin: .5rem 0; padding: 0; list-style: none; font-size: .85rem; }
footer { margin-top: 2rem; color: var(--muted); font-size: .8rem; text-align: center; }
@media screen and (max-width: 30rem) {
  h1 { font-size: 1.4rem; }
  table, .totals div { font-size: .8rem; }
  .index { width: 1.9rem; } }
@page { margin: 14mm; }
@media print {
  html { font-size: 10pt; }
  body { padding: 0; max-width: none; background: none; }
  header { border: 2px solid var(--felt); background: none; color: var(--ink); }
  .result { color: var(--green); }
  .totals div, .totals .winner { border-color: var(--muted); background: none; }
  .totals .winner { border-width: 3px; } }
"""

_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""


class Html(str):
    """Markup. Any other text is escaped on its way into a tag, and loses its direction controls."""


def tag(name: str, *content: str | Iterable[str], **attributes: str) -> Html:
    """An element. The attribute `kind` is written as `class`."""
    parts = [part for item in content for part in ([item] if isinstance(item, str) else item)]
    inner = "".join(
        part if isinstance(part, Html) else escape(without_direction_controls(part)) for part in parts
    )
    marks = "".join(
        f' {key.replace("kind", "class")}="{escape(value)}"' for key, value in attributes.items() if value
    )
    return Html(f"<{name}{marks}>{inner}</{name}>" + "\n" * (name in ("tr", "article", "section")))


def write_page(t: Translator, game: Game) -> str:
    replay, names = game.replay(), isolated_names(game)
    title = game.details.title or " · ".join(names.sides)
    body = tag(
        "body",
        _header(t, game, replay, title),
        _section(t("Score sheet"), _sheet(t, game, replay)),
        _section(
            t("Every number explained"), *(_explanation(t, game.table, row, names) for row in replay.rows)
        ),
        _section(t("House rules"), *_rules(t, game)),
        _section(t("Log"), *_log(t, game)),
        tag("footer", "Tusen Scorer"),
    )
    # By this mark `tusen export` knows a page that it may replace.
    mark = f'<meta name="tusen-game" content="{escape(game.id)}" data-changes="{game.revision}">'
    head = tag("head", Html(_HEAD + mark), tag("title", title), tag("style", Html(STYLE)))
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang=t.language)}\n"


def _section(title: str, *content: Html) -> Html:
    return tag("section", tag("h2", title), content) if content else Html()


def _header(t: Translator, game: Game, replay: Replay, title: str) -> Html:
    details, table, position, names = game.details, game.table, replay.position, isolated_names(game)
    facts = (
        details.started and t.date(details.started),
        mode_name(t, table.mode),
        t("Rules: {preset}", preset=rules_name(t, table.rules, table.mode)),
    )
    totals = (
        tag("div", tag("b", plain(total)), name, kind="winner" * (side in position.winners))
        for side, (name, total) in enumerate(zip(names.sides, position.totals, strict=True))
    )
    return tag(
        "header",
        tag("h1", title),
        tag("p", " · ".join(filter(None, facts))),
        tag("p", details.note, kind="note") if details.note else "",
        tag("p", winners_text(t, names, position.winners), kind="result"),
        tag("div", totals, kind="totals"),
    )


def _sheet(t: Translator, game: Game, replay: Replay) -> Html:
    marked, names = corrected(game), isolated_names(game)
    rows = []
    if game.table.start:
        totals = (_start(t, start) for start in game.table.start)
        rows.append(tag("tr", tag("td"), tag("td", t("Carried over")), totals))
    for row in replay.rows:
        entry = tag(
            "td",
            tag("a", entry_headline(t, row.entry, names), href=f"#entry-{row.number}"),
            tag("small", *entry_particulars(t, row.entry, names)[:1])
            if isinstance(row.entry, Reseating)
            else "",
            tag("small", t("Corrected")) if row.entry.id in marked else "",
            (tag("small", flag_text(t, flag, names), kind="flag") for flag in row.flags),
        )
        number = tag("th", str(row.number), scope="row", kind="index")
        cells = (_total(row, side) for side in game.table.sides)
        rows.append(tag("tr", number, entry, cells, kind="" if row.counted else "uncounted"))
    headings = [tag("th", "#", kind="index"), tag("th", t("Entry"), kind="entry")]
    headings += [tag("th", name, scope="col", kind="number") for name in names.sides]
    return tag("table", tag("thead", tag("tr", headings)), tag("tbody", rows))


def _start(t: Translator, start: Start) -> Html:
    tallies = tallies_text(t, Tallies(None, *(tally or None for tally in start[1:])))
    return tag("td", tag("b", plain(start.total)), tag("small", tallies) if tallies else "", kind="number")


def _total(row: Row, side: int) -> Html:
    standing, change = row.after.standings[side], row.change(side)
    return tag(
        "td",
        tag("b", plain(standing.total), kind="barrel" * standing.on_barrel),
        tag("small", signed(change), kind="loss" * (change < 0)) if change else "",
        kind="number",
    )


def _explanation(t: Translator, table: Table, row: Row, names: Names) -> Html:
    before, after = row.before.totals, row.after.totals
    steps = (
        tag(
            "div",
            tag("h4", tag("span", name), tag("b", f"{plain(before[side])} → {plain(after[side])}")),
            map(_step, steps_of(t, table, row, side)),
        )
        for side, name in enumerate(names.sides)
        if row.reasons[side]
    )
    return tag(
        "article",
        tag("h3", f"{row.number}. {entry_headline(t, row.entry, names)}"),
        tag("small", " · ".join(entry_particulars(t, row.entry, names))),
        (tag("p", flag_text(t, flag, names), kind="flag") for flag in row.flags),
        tag("div", steps, kind="steps"),
        id=f"entry-{row.number}",
    )


def _step(step: Step) -> Html:
    links = (part for deal in step.deals for part in (" ", tag("a", f"#{deal}", href=f"#entry-{deal}")))
    points = tag("b", signed(step.points), kind="loss" * (step.points < 0)) if step.points else ""
    return tag("p", tag("span", step.text, links), points)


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
    articles = [_change(t, game, change) for change in logged_changes(game)]
    return articles or [tag("p", t("Nothing has been corrected or undone."))]


def _change(t: Translator, game: Game, change: Change) -> Html:
    before, after = change_sides(t, change, isolated_names(game))
    return tag(
        "article",
        tag("h3", change_title(t, change, game)),
        tag("small", t.date_and_time(change.time)),
        tag("p", tag("del", before)) if before else "",
        tag("p", after) if after else "",
        tag("p", change.reason, kind="note") if change.reason else "",
    )
