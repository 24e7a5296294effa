"""How each game chooses among its legal moves. A poor choice here can lower a figure, but never raise it."""
