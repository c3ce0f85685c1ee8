"""What each pane of the explorer shows, as lines with roles. There is no Textual here."""
