"""Cards: their art, the sheets to print, and which tag is which card."""
