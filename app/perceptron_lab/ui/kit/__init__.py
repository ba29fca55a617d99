"""The controls, colours and dialogs that the rest of the window is built from."""
