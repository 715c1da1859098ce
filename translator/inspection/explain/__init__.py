"""Explains how one level is translated, estimated and searched."""
