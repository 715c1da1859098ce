"""All that only pddl/pack.pddl needs. Its actions are macro moves; docs/packing.md has pictures."""
