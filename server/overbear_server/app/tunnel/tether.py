"""A program that runs another, and ends it when its own standard input closes.

The server holds the other end of that pipe, which the system closes however the server ends. So even
`kill -9` leaves no tunnel open to whatever listens on the port next.
"""

import os
import subprocess
import sys
import threading


def main(command: list[str]) -> None:
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(str(error))

    def end_with_the_server() -> None:
        os.read(sys.stdin.fileno(), 1)
        program.kill()  # Asked politely, cloudflared would wait half a minute for its visitors to leave.

    threading.Thread(target=end_with_the_server, daemon=True).start()
    sys.exit(program.wait())


if __name__ == "__main__":
    main(sys.argv[1:])
