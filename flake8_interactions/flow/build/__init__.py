"""From the IR to the graph, a function at a time."""
