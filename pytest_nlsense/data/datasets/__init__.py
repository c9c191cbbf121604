"""Public data sets that are downloaded from their publishers, and not shipped.

Each has three files here: a manifest (.toml), a card (.md) and a loader (.py).
"""
