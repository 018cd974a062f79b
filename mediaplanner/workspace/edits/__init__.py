"""Every change to a project, as a pure function from one snapshot to the next."""
