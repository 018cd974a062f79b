"""The open project: its edits, their history, background jobs and saving."""
