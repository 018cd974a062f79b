"""The dockable panels. They draw results and make edits; they compute nothing."""
