"""The folder that a student submits."""
