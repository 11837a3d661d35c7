"""The keys that only the quick pad has: whole scores, and Made and Failed. No Flet here."""

from tusen_scorer.app import pad_keys as keys
from tusen_scorer.app.pad import Pad
from tusen_scorer.app.preview import DraftPreview
from tusen_scorer.app.quick_pad import NOTHING_BUT_NO_ZERO
from tusen_scorer.scoring.counting import rounding_step
from tusen_scorer.scoring.reasons import FALLS, Rule
from tusen_scorer.scoring.replay import Row
from tusen_scorer.text.numbers import plain, signed
from tusen_scorer.text.translator import Translator

from .slots import COLUMNS, CORNERS, FAILED_SLOT, MADE_SLOT, ONLY_VERDICT_SLOT, ROWS, Faces, KeyFace, Words

_KEYS = ROWS * COLUMNS


def score_faces(t: Translator, pad: Pad, page: str) -> Faces:
    """The keys of one page of scores. On the page of digits, these are the keys around the digits."""
    step = rounding_step(pad.table.rules)
    turn = _KEYS * step
    if page == "low":
        more = KeyFace(t("Scores from {score}", score=turn), keys.ScorePage("high"), f"{turn}+", "edged", 16)
        return {(CORNERS, 3): more} | _grid([_score(t, score) for score in range(0, turn, step)])
    back = KeyFace(t("Scores from {score}", score=0), keys.ScorePage("low"), f"0–{turn - step}", "edged", 14)
    if page == "digits":
        done = KeyFace(t("Next"), keys.Next(), t("Next"), "save", 17, rows=2)
        faces = {(2, 4): done.unless(pad.draft.cursor not in dict(pad.draft.typed))}
        return faces if step == 1 else faces | {(CORNERS, 3): back}
    scores = range(turn, pad.table.highest_bid + 1, step)[: _KEYS - 2]
    nothing = KeyFace(
        t("Nothing, but no zero"),
        keys.Score(NOTHING_BUT_NO_ZERO),
        "0",
        "edged",
        18,
        below=t.within("a score of 0 that is not a zero, on a key", "no Ø"),
    )
    other = KeyFace(
        t("Another number"), keys.ScorePage("digits"), "…", "edged", 18, below=t.within("on a key", "Other")
    )
    return {(CORNERS, 3): back} | _grid([*(_score(t, score) for score in scores), nothing, other])


def verdict_faces(words: Words, pad: Pad, preview: DraftPreview) -> Faces:
    """Failed and Made, each with the total that it leads to. With no bid to judge there is only Save."""
    t, declarer = words.t, pad.declarer
    if pad.draft.kind == "write_off" or declarer is None:
        save = KeyFace(words.save, keys.Save(), words.save, "save")
        return {ONLY_VERDICT_SLOT: save.unless(preview.row is None)}

    def verdict(made: bool, row: Row | None) -> KeyFace:
        sign, word = ("✓", t("Made")) if made else ("✕", t("Failed"))
        face = KeyFace(word, keys.SaveAs(made), f"{sign} {word}", "made" if made else "failed")
        if row is None:
            return face.unless(True)
        change, total = signed(row.change(declarer)), plain(row.after.totals[declarer])
        event = _event(t, row, declarer)
        return face._replace(
            label=". ".join(filter(None, [word, f"{change} → {total}", event])),
            above=change,
            below="\n".join(filter(None, [f"→ {total}", event])),
        )

    return {FAILED_SLOT: verdict(False, preview.if_failed), MADE_SLOT: verdict(True, preview.if_made)}


def barrel_event(t: Translator, row: Row, side: int) -> str:
    """What the row does to a side on the barrel, in a few words. Empty if there is nothing to tell."""
    if row.reason(side, *FALLS):
        return t("falls off the barrel")
    if (used := row.reason(side, Rule.BARREL_TRY)) and used.facts["of"]:
        return t("try {number} of {limit}", number=used.facts["nth"], limit=used.facts["of"])
    return ""


def _event(t: Translator, row: Row, side: int) -> str:
    if row.counted and side in row.after.winners:
        return f"★ {t('Winner')}"
    return t("on the barrel") if row.reason(side, Rule.BARREL_ARRIVAL) else barrel_event(t, row, side)


def _score(t: Translator, score: int) -> KeyFace:
    return KeyFace(t("Score {score}", score=score), keys.Score(score), str(score or "Ø"), size=21)


def _grid(faces: list[KeyFace]) -> Faces:
    return {divmod(place, COLUMNS): face for place, face in enumerate(faces)}
