"""Parse task files, find them in packs, and describe them as briefs."""
