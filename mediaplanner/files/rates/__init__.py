"""Rate cards as publishers and buyers lay them out."""
