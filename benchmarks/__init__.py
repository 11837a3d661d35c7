"""Speed and memory, each figure beside its baseline. docs/developers/performance.md describes the method."""
