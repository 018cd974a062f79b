"""Builds the installers. docs/install.md gives the commands."""
