"""The client behind highwave.run(). It needs only the standard library."""
