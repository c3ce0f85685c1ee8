"""Results written out, as documents and as JSON records."""
