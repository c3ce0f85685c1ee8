"""Lance–Williams strategies: formulas, the named ones and Batagelj's conditions."""
