"""The program that runs on each host: sent over stdin, standard library only, Python 3.5 and later.

It serves primitives and knows nothing of conda or torch. Annotations are strings, since old Pythons evaluate them.
"""
