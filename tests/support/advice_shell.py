"""The shell in which a case of advice runs: on a host, with its `provision` commands run here against that host."""

import itertools
import re
import subprocess

from support.advice import FOLDER

# Exported variables last from one script to the next, and are those of the login that provision gets.
KEEP_VARIABLES = r"""
trap 'export -p | grep -vE "^declare -x (SSH_\w+|XDG_SESSION\w+|(OLD)?PWD|SHLVL)\b" > ~/.bashrc' EXIT
set -e
"""


class Shell:
    def __init__(self, lab, host, tools, helpers="helpers.sh"):
        self.lab, self.host, self.tools, self.helpers = lab, host, tools, (FOLDER / helpers).read_text()

    def bash(self, script):
        named = [name for name in dict.fromkeys(re.findall(r"\$\{?([A-Z]\w+)", script)) if name in self.tools]
        settings = "".join(f"{name}='{self.tools[name]()}'\n" for name in named)
        whole = f"{self.helpers}{KEEP_VARIABLES}{settings}{{\n:\n{script}\n}} < /dev/null 2>&1"
        argv = ["ssh", "-F", self.lab.config, self.host.name, "bash -s"]
        done = subprocess.run(argv, input=whole, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        return done.returncode, done.stdout

    def provision(self, line):
        """A venv of the case's own is the environment, unless the command names another. ./said gets its output."""
        has_own = "env_name=" not in line and self.bash("test -e env")[0] == 0
        _, words = self.bash(f"printf '%s\\0' {line}" + (" -e env_python=$HOME/env/bin/python" if has_own else ""))
        _, command, playbook, *flags = words.split("\0")[:-1]
        ran = self.lab.command(command, playbook, *self.lab.extra_flags({}), *flags)
        self.bash(f"cat > said <<'END OF IT'\n{ran.text}\nEND OF IT")
        return ran.status, ran.text

    def run(self, script):
        status, said = 0, ""
        for is_ours, lines in itertools.groupby(script.splitlines(), lambda line: line.startswith("provision ")):
            for part in lines if is_ours else ["\n".join(lines)]:
                status, said = self.provision(part) if is_ours else self.bash(part)
                if status:
                    return status, said
        return status, said
