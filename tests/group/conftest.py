import pytest


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    """An exchange survives its own bugs by logging them, which must not hide one from a test."""
    yield
    assert [record for record in caplog.get_records("call") if record.name.startswith("tusen")] == []
