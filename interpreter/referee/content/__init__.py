"""An author's files into declarations and typed tables with positions, and variants layered on them."""
