import gc

import pytest

from tusen_scorer.game.gc_pause import gc_paused


def test_garbage_is_collected_again_after_the_outermost_block_however_it_ends():
    with pytest.raises(KeyError), gc_paused():
        with gc_paused():
            assert not gc.isenabled()
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()
