"""Speed and memory, as ratios to a peer in one run. Run each as `python -m benchmarks.NAME`."""
