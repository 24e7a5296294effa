"""Card data: Scryfall, its bulk files, the cache, and matching names to cards."""
