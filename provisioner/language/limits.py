"""Bounds on input, far above real use, so that a mistake is refused quickly. docs/playbooks.md lists them."""

FILE_BYTES = 8 << 20
NESTING = 64
VALUES = 500_000  # in one file with its aliases expanded, or in one variable
RENDERED_CHARACTERS = 16 << 20
NUMBER_DIGITS = 4300  # Python itself prints no longer one
VARIABLE_DEPTH = 40
INCLUDE_DEPTH = 32
TASKS = 20_000  # in one playbook with its imports expanded
HOSTS = 50_000
INI_LINES = 50_000
