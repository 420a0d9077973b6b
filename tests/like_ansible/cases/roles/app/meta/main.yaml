dependencies:
  - base
