"""What rules and fixes ask of the frozen facts. Nothing here knows of the graph."""
