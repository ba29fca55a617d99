"""The cards of the window, and the pages of words and tables that they hold."""
