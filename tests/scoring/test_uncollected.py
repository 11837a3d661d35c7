import gc

import pytest

from tusen_scorer.scoring.uncollected import uncollected


def test_garbage_is_collected_again_after_the_outermost_block_however_it_ends():
    with pytest.raises(KeyError), uncollected():
        with uncollected():
            assert not gc.isenabled()
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()
