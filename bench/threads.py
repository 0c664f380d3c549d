"""A workload for Callgrind's --separate-threads: a thousand threads that do a little each."""

import json
import re
import threading

THREADS = 1000


def work(number: int, all_started: threading.Barrier) -> None:
    words = re.findall(r"\d+", json.dumps({str(n): n / 7 for n in range(number % 20)}))
    words.sort(key=len, reverse=number % 2 == 0)
    # Valgrind would give a later thread the number, and so the file, of one that has ended.
    all_started.wait()


def main() -> None:
    threading.stack_size(256 * 1024)
    all_started = threading.Barrier(THREADS)
    for number in range(1, THREADS):
        threading.Thread(target=work, args=(number, all_started)).start()
    work(0, all_started)


if __name__ == "__main__":
    main()
