"""Speed and accuracy, measured beside the peers. docs/performance.md has the commands."""
