"""A connection by the system's own ssh, for what Paramiko can't do. Sessions share it, so it logs in once."""

import os
import re
import shlex
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from multiprocessing.connection import wait
from pathlib import Path

from provisioner.errors import Unreachable
from provisioner.transport import trust as wording
from provisioner.transport.local import start_process
from provisioner.transport.prompts import PASSWORD
from provisioner.transport.route import sent_variables, without_flag
from provisioner.transport.ssh_config import SshSettings, openssh
from provisioner.transport.trust import Trust

# It ends when our end of its stdin closes, so also when we are killed.
UNTIL_STDIN_ENDS = 'exec 3<&0; (read -r _ <&3; kill 0) > /dev/null 2>&1 & exec "$@" < /dev/null 3<&-'
FINGERPRINT = re.compile(r"(?:SHA256|MD5):[\w+/:]+")


def failure_in(said: str, settings: SshSettings) -> Unreachable:
    key = "".join(FINGERPRINT.findall(said)[:1])
    if "REVOKED HOST KEY" in said or "revoked by" in said:
        return wording.KeyRefused(f"the host key of {wording.known_as(settings)} is revoked")
    if "Host key verification failed" in said:
        offending = re.search(r"Offending \S+ key in (.*):\d+", said)
        refusal = wording.changed(settings, key, offending[1]) if offending else wording.unknown(settings, key)
        refusal.message += "".join(f". {line}" for line in re.findall(r"Certificate invalid: [\w ]+", said))
        return refusal
    last_words = "\n".join(said.strip().splitlines()[-3:])
    if "Permission denied" in said or "authentication failures" in said:
        fix = "Check ansible_user. A passphrase, password or code is asked for only in a terminal."
        return Unreachable(f"the login as {settings.place} was refused: {last_words}", fix=fix)
    return Unreachable(f"can't connect to {settings.place}: {last_words}")


class SystemLink:
    is_openssh = True

    def __init__(self, settings: SshSettings, password: str | None, trust: Trust, bastion: "SystemLink | None") -> None:
        self.settings, self.password, self.trust = settings, password, trust
        self.resources, self.refused = ExitStack(), dict[str, str | None]()
        self.master: subprocess.Popen[bytes] | None = None
        self.socket = settings.get("controlpath")
        if self.socket and self.is_alive():  # the user's own, which is logged in already
            return
        # Not $TMPDIR, which may be too long for the name of a socket.
        self.folder = Path(self.resources.enter_context(tempfile.TemporaryDirectory(dir="/tmp", prefix="provision-")))
        self.socket = str(self.folder / "ssh")
        try:
            self.log_in(bastion)
        except BaseException:
            self.close()
            raise

    def master_argv(self, bastion: "SystemLink | None") -> list[str]:
        settings, (interval, count) = self.settings, self.settings.keepalive
        ours = {"ControlMaster": "yes", "ControlPath": self.socket, "ControlPersist": "no", "LogLevel": "INFO"}
        ours |= {"PermitLocalCommand": "yes", "LocalCommand": "echo", "RemoteCommand": "none"}
        ours |= {"ClearAllForwardings": "yes", "ConnectTimeout": str(settings.connect_seconds)}
        ours |= {"ServerAliveInterval": str(interval), "ServerAliveCountMax": str(count)}
        ours["BatchMode"] = "no" if self.password or self.trust.may_prompt(settings) else "yes"
        if self.trust.accept_new and not wording.checks_nothing(settings):
            ours["StrictHostKeyChecking"] = "accept-new"
        if bastion:
            ours["ProxyCommand"] = shlex.join(bastion.client_argv(["-W", "[%h]:%p"]))
        theirs = without_flag("-J", list(settings.options)) if bastion else settings.options
        # Of two values for one setting, ssh takes the first.
        return ["ssh", "-N", *(f"-o{name}={value}" for name, value in ours.items()), *theirs, "--", settings.alias]

    def open_pipe(self, name: str) -> int:
        os.mkfifo(self.folder / name, 0o600)
        pipe = os.open(self.folder / name, os.O_RDWR)
        self.resources.callback(os.close, pipe)
        return pipe

    def log_in(self, bastion: "SystemLink | None") -> None:
        questions, answers = self.open_pipe("question"), self.open_pipe("answer")
        asking = {"SSH_ASKPASS": str(Path(__file__).with_name("askpass.sh")), "SSH_ASKPASS_REQUIRE": "force"}
        # Before 8.4, ssh runs SSH_ASKPASS only with a DISPLAY.
        environment = {"DISPLAY": "none", **os.environ, **asking, "PROVISION_PIPES": str(self.folder)}
        with (self.folder / "errors").open("wb") as errors:
            argv, pipe = ["/bin/sh", "-c", UNTIL_STDIN_ENDS, "ssh", *self.master_argv(bastion)], subprocess.PIPE
            master = subprocess.Popen(
                argv, stdin=pipe, stdout=pipe, stderr=errors, env=environment, start_new_session=True
            )
        self.master = self.resources.enter_context(master)
        assert master.stdout
        while wait([master.stdout.fileno(), questions]) == [questions]:
            question = os.read(questions, 1 << 16).decode(errors="replace").rstrip("\0")
            os.write(answers, self.answer(question).encode() + b"\n")
        if not master.stdout.readline():  # LocalCommand prints a line once we are in
            raise failure_in((self.folder / "errors").read_text(errors="replace"), self.settings)

    def answer(self, question: str) -> str:
        if question.startswith("The authenticity of host"):
            self.trust.accept(self.settings, "".join(FINGERPRINT.findall(question)[:1]))
            return "yes"
        if self.password and PASSWORD.search(question):
            answer = None if "given" in self.refused else self.password
            self.refused["given"] = self.password
        else:
            answer = self.trust.prompts.secret(question, self.refused) if self.trust.may_prompt(self.settings) else None
        if answer is None and question.startswith("Enter passphrase"):
            return ""  # ssh then goes on to its next key
        if answer is None:
            raise Unreachable(f"the login as {self.settings.place} was refused, and it asks: {question.strip()}")
        return answer

    def client_argv(self, options: list[str], *command: str) -> list[str]:
        # Should the master be gone, ssh would connect by itself, without the user's settings.
        own = ["-F", os.devnull, "-S", self.socket, "-oProxyCommand=false"]
        return ["ssh", *own, *options, "--", self.settings.alias, *command]

    def start(self, argv: list[str]) -> socket.socket:
        options = ["-T", *(f"-oSendEnv={name}" for name in sent_variables(self.settings))]
        if self.settings.get("forwardagent") != "no":
            options.append("-A")
        if pairs := self.settings.values.get("setenv"):
            options.append("-oSetEnv=" + " ".join(f'"{pair}"' for pair in pairs))
        return start_process(self.client_argv(options, shlex.join(argv)))

    def forward(self, address: tuple[str, int], seconds: float) -> socket.socket:
        with tempfile.TemporaryFile() as errors:
            stream = start_process(self.client_argv(["-W", f"[{address[0]}]:{address[1]}"]), errors)
            # A server speaks first, so an end before any word is the bastion's refusal.
            if wait([stream.fileno()], seconds) and stream.recv(1, socket.MSG_PEEK):
                return stream
            stream.close()
            errors.seek(0)
            reason = errors.read().decode(errors="replace").strip() or "it did not answer"
        raise Unreachable(f"the bastion {self.settings.alias} can't reach {address[0]}:{address[1]}: {reason}")

    def forward_remote(self, forward: str) -> str | None:
        """Ask for one RemoteForward, which lasts as long as the connection. Returns why it was refused, if it was."""
        done = openssh(*self.client_argv(["-O", "forward", f"-oRemoteForward={forward}"]))
        return (done.stderr.strip().splitlines() or ["ssh gave no reason"])[0] if done.returncode else None

    def is_alive(self) -> bool:
        return self.master.poll() is None if self.master else not openssh(*self.client_argv(["-O", "check"])).returncode

    def close(self) -> None:
        if self.master and self.master.stdin:
            self.master.stdin.close()
        self.resources.close()
