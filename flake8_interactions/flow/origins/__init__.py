"""Where the values of the API come from, and the evidence that each origin needs."""
