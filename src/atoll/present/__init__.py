"""What to say to one viewer, and what to offer them. Every way in lays out the same answers.

A presenter is a pure function from a view and a viewer to a frozen dataclass of sentences and
actions. The API sends that as it is, so its classes' names and docstrings are the API's too.
"""
