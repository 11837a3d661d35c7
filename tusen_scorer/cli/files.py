"""Reading and writing the files that a command names."""

import errno
import os
import sys
from contextlib import nullcontext, suppress
from pathlib import Path

from tusen_scorer.archive import folder
from tusen_scorer.formats.backup import is_backup
from tusen_scorer.formats.limits import LARGEST_BACKUP, LARGEST_FILE, check_size
from tusen_scorer.game.stamps import new_id
from tusen_scorer.scoring.refusal import Refusal, refusals_at


def read_bytes(name: str) -> bytes:
    """A file, or standard input for `-`. No more is read than it takes to see that it is too large."""
    with refusals_at(file=name):
        try:
            with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
                content = file.read(LARGEST_FILE + 1)
                if len(content) <= LARGEST_FILE or not is_backup(content):
                    return content
                check_size(os.fstat(file.fileno()).st_size, LARGEST_BACKUP, "backup_too_large")
                return content + file.read(LARGEST_BACKUP + 1 - len(content))
        except FileNotFoundError:
            raise Refusal("no_such_file") from None
        except OSError as error:
            raise _refusal("file_unreadable", error, Path(name)) from None


def write_whole(path: Path, content: bytes) -> None:
    """The file is written whole, or left as it was."""
    target = Path(os.path.realpath(path))
    unfinished = target.parent / f".tusen-{new_id()}.part"
    try:
        # Renaming asks only the folder's leave, and would replace a file that is marked read-only.
        if target.exists() and not target.stat().st_mode & 0o222:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with unfinished.open("xb") as file:
            with suppress(OSError):
                unfinished.chmod(target.stat().st_mode & 0o777)
            file.write(content)
            file.flush()
            folder.sync(file.fileno())
        folder.rename(unfinished, target)
    except OSError as error:
        raise _refusal("file_unwritable", error, target).at(file=str(path)) from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _refusal(code: str, error: OSError, path: Path) -> Refusal:
    return Refusal("is_a_folder") if os.path.isdir(path) else Refusal(code, detail=error.strerror)  # noqa: PTH112
