"""Shows a user what happens: replays, explanations and domain checks, and their drawing."""
