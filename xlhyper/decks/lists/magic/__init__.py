"""What holds for Magic lists alone: card names, commanders, and cards that are never drawn."""
