"""Shows a solution step by step, beside the plan that it came from."""
