from contextlib import ExitStack
from datetime import date

from openpyxl import Workbook

from tests.browser.files import choose
from tests.browser.offline import Device, StaticHost

YEARS = {
    "2019": [
        ["Date", "Anna", "Björn", "Celina"],
        [date(2019, 4, 20), 1000, 640, 455],
        ["21.06.19", 715, 1000, -120],
        ["24 December 2019", 1000, 880, None],
    ],
    "2020": [
        ["Datum", "Celina", "Anna", "Björn"],
        ["11/4 2020", 300, 1000, 520],
        ["19/6 2020", 860, 215, 1000],
    ],
}


def test_a_workbook_with_a_tab_a_year_gives_the_right_standings_with_no_network(playwright, tmp_path, site):
    book = Workbook()
    for year, rows in YEARS.items():
        tab = book.create_sheet(year)
        for row in rows:
            tab.append(row)
    book.save(workbook := tmp_path / "family.xlsx")
    with ExitStack() as cleanup:
        cleanup.callback((host := StaticHost(site)).stop)
        cleanup.callback((device := Device(playwright, tmp_path / "profile")).context.close)
        phone = device.tab().open(f"{host.url}/#/import")
        host.stop()
        choose(phone, workbook)
        phone.sees("read as: Final results", "5 new games.")
        phone.tap("Import", "Dismiss", "Standings", "All time")
        for line in ("1. Anna: 60%. 3 wins of 5", "2. Björn: 40%. 2 wins of 5", "3. Celina: 0%. 0 wins of 4"):
            phone.sees(line)
