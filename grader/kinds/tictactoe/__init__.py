"""The seven functions of CS50 AI's tictactoe.py."""
