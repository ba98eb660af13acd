"""A model of the Interactions service, which tells the same stories in either schema."""
