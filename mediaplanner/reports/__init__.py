"""Each table described once, as data, for the screen, the clipboard and Excel."""
