"""One model of text for people, and the forms in which it is shown."""
