"""The history where it differs: in the offline app, and for a watcher."""

import re
from contextlib import ExitStack
from dataclasses import replace

from tests.browser.files import choose, downloaded
from tests.browser.harness import Server, starting, store
from tests.browser.new_game import reach
from tests.browser.offline import Device, StaticHost
from tests.examples import evening, random_game
from tests.hosts.client import printed_links, running
from tusen_scorer.app.exporting import export_game
from tusen_scorer.formats.reading import read_games
from tusen_scorer.game.change import Details
from tusen_scorer.text.translator import translator

REMINDER = "3 games are only on this device."


def test_the_offline_app_imports_exports_and_asks_for_a_backup(playwright, access, data_dir, tmp_path, site):
    t = translator("en")
    workbooks = []
    for year in (2018, 2019, 2020):
        game = random_game(year, 3) if year < 2020 else evening()
        game_id = store(data_dir, replace(game, details=Details(started=f"{year}-03-14T19:30:00+01:00")))
        workbooks.append(tmp_path / f"{year}.xlsx")
        workbooks[-1].write_bytes(export_game(access, game_id, "xlsx", t).content)
    with ExitStack() as cleanup:
        cleanup.callback((host := StaticHost(site)).stop)
        cleanup.callback((device := Device(playwright, tmp_path / "profile")).context.close)
        phone = device.tab().open(host.url)
        phone.tap("Import and backup")
        choose(phone, *workbooks)
        phone.tap("Import", "Dismiss")
        phone.sees(REMINDER)
        # This browser has no share sheet, so the backup is downloaded instead.
        phone.page.evaluate("() => { navigator.canShare = () => false }")
        assert "Celina" in downloaded(phone, "Send a backup", tmp_path).read_text(encoding="utf-8")
        phone.tap("Yes, it is saved")
        phone.sees("Running")
        phone.sees_no(REMINDER)
        reach(phone, re.compile("Celina 1000.*Celina wins"))
        phone.sees("Chart of each player's total")
        phone.tap("Share", starting("Print or save"))
        path = downloaded(phone, re.compile("^Excel workbook"), tmp_path)
        assert read_games(path.name, path.read_bytes()).only_game().game.replay().position.totals == (
            1000,
            175,
            785,
        )
        phone.tap("Dismiss", re.compile("^Picture of the result"))
        assert downloaded(phone, "Download the picture", tmp_path).read_bytes().startswith(b"\x89PNG")


def test_a_watcher_reads_the_summary_and_can_change_nothing(phone, data_dir):
    game_id = store(data_dir, evening())
    with running(Server(data_dir, "--lan")) as server:
        phone.open(f"{printed_links(server)[0]}game/{game_id}/live")
        link = re.search(r"http://\S+/", phone.said("http://").first.aria_snapshot())[0]
        phone.open(f"{link}game/{game_id}/summary")
        phone.sees("Celina wins", "Open the sheet", "Share")
        phone.sees_no(re.compile("Play again|Edit the game"))
        phone.scroll(900)
        phone.tap(re.compile("^Deal 4[.]"))
        phone.sees(re.compile("third write-off", re.IGNORECASE))
