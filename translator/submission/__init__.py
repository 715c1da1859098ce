"""The agent that a student submits, and how it gets to the course."""
