"""Level files, observations, solutions and plans, as people have them."""
