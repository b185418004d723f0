"""Runs the rig's commands inside the VM. Each line of output goes back at once, and then the exit status."""

import json
import subprocess

with open("/dev/virtio-ports/rig", "r+b", buffering=0) as port:  # noqa: PTH123

    def send(message):
        data = json.dumps(message).encode() + b"\n"
        while data:
            data = data[port.write(data) :]

    send("ready")
    for request in port:
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(["bash", "-ec", json.loads(request)], text=True, **pipes) as process:
            for line in process.stdout:
                send(line.rstrip("\n"))
        send(process.returncode)
