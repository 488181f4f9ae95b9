"""The process of a `Call`: it runs the setup, then times the statement for each line read."""

import json
import os
import sys
from time import perf_counter, process_time
from timeit import Timer


def peak_memory() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main(setup: str, statement: str, calls: str) -> None:
    answers, names = sys.stdout, {}
    exec(setup, names)
    # timeit would leave out the garbage collector, which a user waits for too.
    timer = Timer(statement, "import gc; gc.enable()", perf_counter, names)
    for _line in sys.stdin:
        start = process_time()
        seconds = timer.timeit(int(calls))
        print(
            json.dumps([seconds, process_time() - start, peak_memory()]), file=answers, flush=True
        )
    # Python's tidying up would be counted among the instructions.
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
