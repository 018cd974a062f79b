import sys

from benchmarks.optimiser import PARTS, main

main(tuple(part for part in sys.argv[1:] if part in PARTS) or tuple(PARTS), "--long" in sys.argv)
