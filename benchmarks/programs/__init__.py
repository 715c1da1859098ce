"""The programs that are timed. Each reads levels on standard input and prints lines of JSON."""
