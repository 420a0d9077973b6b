import re
from dataclasses import dataclass

from provisioner.tasks.base import arg
from provisioner.tasks.files.editing import Edits, check_regex


@dataclass(frozen=True, kw_only=True)
class Replace(Edits):
    """Replace every match of a regular expression in a file."""

    regexp: str = arg("What to find; `^` and `$` match at each line.", check=check_regex)
    replace: str = arg("What to put there; it may use groups.", "")
    after: str = arg("Only after the first match of this.", "", check=check_regex)
    before: str = arg("Only before a match of this.", "", check=check_regex)

    def edit(self, text: str) -> str:
        between = ".*?" if self.after and self.before else ".*"
        if not (section := re.search(f"{self.after}(?P<section>{between}){self.before}", text, re.DOTALL)):
            return text
        start, end = section.span("section")
        return text[:start] + re.sub(self.regexp, self.replace, text[start:end], flags=re.MULTILINE) + text[end:]
