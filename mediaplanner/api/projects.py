"""`mp.open_project` and `mp.save_project`."""

from mediaplanner.api.paths import FileName, path_from
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.project import Project
from mediaplanner.files.project import SUFFIX, read_project, write_project


def open_project(path: FileName) -> Project:
    """The project in a .mplan file, with its surveys."""
    return read_project(path_from(path))[0]


def save_project(project: Project, path: FileName) -> None:
    """Save to a .mplan file. A file that is already there is kept as a backup, with .bak added."""
    if not isinstance(project, Project):
        raise InputError(f"save_project takes a project and then a file name, not {type(project).__name__}.")
    write_project(project, path_from(path, SUFFIX))
