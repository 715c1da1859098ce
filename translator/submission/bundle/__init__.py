"""Builds the folder that a student submits."""
