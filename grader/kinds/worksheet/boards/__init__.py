"""Questions on tic-tac-toe positions."""
