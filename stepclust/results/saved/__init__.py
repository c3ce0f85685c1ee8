"""Trees and partitions from files. Users keep these, so every form in docs/macdendro.md must go on opening."""
