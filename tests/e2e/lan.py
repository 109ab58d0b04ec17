"""Network namespaces that reach nothing else, for tests that listen widely or broadcast."""
import os
import shutil
import subprocess

import pytest

from harness import PATIENCE, read_line

IP = shutil.which("ip", path=os.environ["PATH"] + ":/usr/sbin:/sbin")


class Lan:
    """Machines with no interfaces but those that cable() gives them. Root is not needed."""

    def __init__(self, stack):
        self.stack, self.holders, self.cables = stack, {}, 0

    def start(self, *command):
        """A program that runs until the test ends, once it has written its first line."""
        process = self.stack.enter_context(subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0))
        self.stack.callback(process.terminate)
        return process if read_line(process.stdout) else None

    def inside(self, machine):
        """The words that run a command there."""
        return ["nsenter", "-t", str(self.holders[machine].pid), "-U", "-n",
                "--preserve-credentials"]

    def add(self, *machines):
        for machine in machines:
            first = next(iter(self.holders), None)
            unshare = [*self.inside(first), "unshare", "-n"] if first else ["unshare", "-rn"]
            self.holders[machine] = self.start(*unshare, "sh", "-c", "echo; exec cat")
            if not self.holders[machine]:
                pytest.skip("network namespaces cannot be made here")
            self.ip(machine, "link set lo up")

    def ip(self, machine, words):
        subprocess.run([*self.inside(machine), IP, *words.split()], check=True, timeout=PATIENCE)

    def cable(self, first, second, subnet):
        """They become .1 and .2 of the subnet. Returns the interface's name, the same on both."""
        name, self.cables = f"lan{self.cables}", self.cables + 1
        try:
            self.ip(first, f"link add {name} type veth peer name {name} "
                           f"netns {self.holders[second].pid}")
        except subprocess.CalledProcessError:
            pytest.skip("network namespaces cannot be joined here: there is no veth")
        for number, machine in enumerate((first, second), 1):
            self.ip(machine, f"address add {subnet}.{number}/24 dev {name}")
            self.ip(machine, f"link set {name} up")
        return name
