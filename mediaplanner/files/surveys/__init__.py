"""From a grid of cells to a Survey. `understanding.understand` runs the steps in order."""
