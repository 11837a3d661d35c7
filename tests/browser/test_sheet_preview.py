import pytest

from tests.browser.files import choose
from tests.browser.harness import starting, until
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.games import summaries
from tusen_scorer.hosts.data_folder import open_shared_archive

SHEET = (
    "Date,Anna,Bo,Cia,Stake,Where\n"
    "2019-04-20,1000,640,415,250,Cabin\n"
    "2019-04-21,1000,200,300,150,Trial game\n"
    "2019-07-02,760,1000,880,325,Home\n"
    "Total,2760,1840,1595\n"
)


@pytest.mark.main_path
def test_a_wrong_proposal_is_mended_by_taps(phone, server, data_dir, tmp_path):
    def imported():
        games = reversed(summaries(ArchiveAccess(open_shared_archive(data_dir))))
        return [(game.details.title, game.totals) for game in games if "Cia" in game.names]

    (path := tmp_path / "family.csv").write_text(SHEET)
    choose(phone.open(f"{server.url}/import"), path)
    phone.sees("Which columns are players?", "Stake: Player", "Where: Left out", "Read the row Total")
    phone.tap("Leave out the column Stake")
    phone.sees("Stake: Left out", "3 new games.")
    phone.tap(starting("Leave out the row 2019-04-21"))
    phone.sees("2 new games.")
    phone.tap("Where: Left out", "Title")
    phone.sees("Where: Title")
    phone.tap("Import")
    until(lambda: imported() == [("Cabin", (1000, 640, 415)), ("Home", (760, 1000, 880))])
