"""What is in a file that is to be imported."""

from typing import Protocol


class FileContent(Protocol):
    """`bytes`, or anything else that is measured and sliced as they are, such as a large file on disk."""

    def __len__(self) -> int: ...

    def __getitem__(self, part: slice, /) -> bytes: ...
