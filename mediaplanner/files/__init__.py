"""Reading surveys and rate cards; writing projects and workbooks."""
