"""What PyInstaller runs or puts into the bundle. It runs in the Python of the system being built for."""
