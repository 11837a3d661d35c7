"""A served page uploads the chosen file, and each engine has its own way of sending it."""

from dataclasses import replace

from tests.examples import evening
from tusen_scorer.formats.backup import Contents, write_backup
from tusen_scorer.formats.limits import MEGABYTE


def test_a_backup_of_some_megabytes_is_uploaded(phone, served, tmp_path):
    game, backup = replace(evening(), id="0123456789abcdef"), tmp_path / "backup.json"
    backup.write_bytes(b"".join(write_backup(Contents(games=[game]))) + b" " * 3 * MEGABYTE)
    phone.open(served, "import").choose_file("Choose files", backup, lambda: None)
    phone.tap("Import")
    phone.sees("All games.*", ".*1000.*785.*")
