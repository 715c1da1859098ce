"""Checks whether a user's domain plays by the rules of Sokoban.

`check` hands the files to a worker, where `examination` runs. There, `judging` compares the domain
with the rules, and `doubts` says what the example leaves open. `difference` puts a counterexample
into words, and `repair` tries the `edits` that may mend it. In `reference`, a teacher's
domain stands for the rules. For a class, `download` reads the files, `submissions` sorts them by
student, `marking` checks each student's, and `report` writes the verdicts.
"""
