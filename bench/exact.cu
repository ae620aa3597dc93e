// Rows for the exact reductions.
