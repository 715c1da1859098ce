"""The agent that a student submits, and the means to get it to the course."""
