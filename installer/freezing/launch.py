"""Where the frozen program starts, for the planner and for its own worker processes."""

import multiprocessing
import os
import sys

if __name__ == "__main__":
    os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "installer.freezing.kernel_cache.FrozenLocator"
    multiprocessing.freeze_support()

    from mediaplanner.cli import main

    sys.exit(main())
