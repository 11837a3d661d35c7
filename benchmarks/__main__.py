"""`python -m benchmarks [NAME…]` prints each figure as a ratio to its baseline."""

import argparse
import tempfile
from pathlib import Path

from .archives import MANY, Archives
from .figures import HEADING
from .groups import group_figures
from .live import live_scoring
from .matching import matching
from .memory import memory, restore
from .merging import merging
from .offline import offline_start, offline_taps
from .scaling import long_game, many_games
from .sheets import many_results
from .standings import standings
from .storage import history, saving
from .taps import served_taps

_BENCHMARKS = {
    "taps": served_taps,
    "offline": offline_taps,
    "start": offline_start,
    "saving": saving,
    "history": history,
    "long-game": long_game,
    "merging": merging,
    "matching": matching,
    "many-games": many_games,
    "results": many_results,
    "groups": group_figures,
    "live": live_scoring,
    "standings": standings,
    "memory": memory,
    "restore": restore,
}
_USUAL = [name for name in _BENCHMARKS if name != "restore"]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these of: {', '.join(_BENCHMARKS)}")
    parser.add_argument("--keep", type=Path, metavar="DIR", help=f"keep the {MANY:,} games for the next run")
    parser.add_argument("--quick", action="store_true", help="fewer rounds of taps, offline, start and live")
    options = parser.parse_args()
    if unknown := set(options.names) - set(_BENCHMARKS):
        parser.error(f"no benchmark is called {min(unknown)}; choose from {', '.join(_BENCHMARKS)}")
    print(HEADING, flush=True)
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for name in options.names or _USUAL:
            for figure in _BENCHMARKS[name](Archives(folder, options.quick)):
                print(figure.row(), flush=True)


main()
