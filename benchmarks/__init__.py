"""Speed and memory, each figure beside its baseline. docs/performance.md describes the method."""
