"""Error rates on the user's own corpus: a random sample of findings, and a person's verdicts on them.

A verdict measures the graph and never changes it. That is what corrections are for.
"""
