"""Reading the files and arrays that people have."""
