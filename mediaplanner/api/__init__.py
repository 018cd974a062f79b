"""The functions behind `import mediaplanner as mp`."""
