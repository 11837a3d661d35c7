from concurrent.futures import ThreadPoolExecutor

from tests.browser.files import choose
from tests.files import take_in

STORED = "Date,Anna,Björn,Celina\n2019-04-20,1000,640,455\n2019-06-21,715,1000,300\n"
SHEET = (
    "Date,Anna,Bjorn,Celina,Dan\n"
    "2019-04-20,1000,640,455,\n2019-06-21,715,1000,305,\n2019-07-05,,210,880,1000\n"
)


def test_a_name_and_a_corrected_total_are_asked_about_in_turn(phone, server, access, tmp_path):
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        pool.submit(take_in, access, STORED).result()
    (sheet := tmp_path / "family.csv").write_text(SHEET, encoding="utf-8")
    choose(phone.open(f"{server.url}/import"), sheet)
    phone.sees("Who is Bjorn?", "Answer the questions")
    phone.tap("Björn")
    phone.sees("Is this the same game?")
    phone.tap("Yes, use the file's")
    phone.sees("1 game is corrected.")
    phone.tap("Import")
    phone.sees("All games", "New players: Dan.")
    assert [game.totals for game in access.archive.summaries()] == [
        (210, 880, 1000),
        (715, 1000, 305),
        (1000, 640, 455),
    ]
