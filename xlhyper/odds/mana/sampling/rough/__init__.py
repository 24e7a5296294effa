"""A rough player, who plays a whole batch of games at once. Its faults cost games, and add no bias."""
