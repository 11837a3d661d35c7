import asyncio
import json

from tests.ui.unseen import UnseenPhone


def test_a_device_gets_one_id_and_keeps_its_other_preferences(access):
    async def starts():
        storage = {"tusen.preferences": json.dumps({"language": "pl"})}
        return [await UnseenPhone(access, storage=each).open() for each in (storage, storage, {})]

    first, again, other = phones = asyncio.run(starts())
    ids = [phone.ui.device.preferences.scorer_id for phone in phones]
    assert all(ids) and ids[0] == ids[1] != ids[2]
    assert again.ui.device.preferences.language == "pl"
    assert [len(phone.asked("set")) for phone in (first, again, other)] == [1, 0, 1]
