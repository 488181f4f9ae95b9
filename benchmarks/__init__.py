"""Speed and memory, as ratios in one run. See docs/benchmarks.md.

`python -m benchmarks.NAME` measures against a peer, `python -m benchmarks --against COMMIT` against
another version. Both play the `WORKLOADS` of each benchmark, once its `prepare` has run. A workload
uses only the public surface of the first release, so that every version can play it.
"""
