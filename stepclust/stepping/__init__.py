"""What an algorithm is, a run of one, and a learner's place in that run. There is no screen here."""
