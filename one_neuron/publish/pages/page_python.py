"""Write the files that give the pages their Python and their code editor."""

import io
import posixpath
import re
import tarfile
import zlib
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import helpers
import lessontools
import one_neuron
from one_neuron.course import Course
from one_neuron.files import write_under_digest, write_whole
from one_neuron.publish.downloads import EDITOR, NUMPY, PYODIDE, fetch_all

_EDITOR_MODULES = [
    "index.js",
    "extensions/commands/index.js",
    "languages/python.js",
    "prism/languages/python.js",
]
# The files of other packages that the page has: IPython's reader of magics and pasted prompts,
# and Markdown. They need only the standard library.
_BORROWED = {
    "ipython": r"IPython/(core/inputtransformer2|utils/tokenutil)",
    "markdown-it-py": r"markdown_it/.*",
    "mdurl": r"mdurl/.*",
    "mdit-py-plugins": r"mdit_py_plugins/(__init__|utils|amsmath/.*|dollarmath/.*)",
}


@dataclass(frozen=True)
class PagePython:
    """Where the files are in the site. A name changes with the contents, so no cache is stale."""

    runtime: str  # a folder
    editor: str  # a folder
    course: str
    size: int  # of all that static/worker.js fetches, in bytes


def write_python(site: Path, course: Course) -> PagePython:
    """Write the files into `site`. If one cannot be fetched, raise DownloadError and write none."""
    pyodide, numpy, editor = fetch_all(PYODIDE, NUMPY, EDITOR)
    # Hosts differ in the endings that they know and compress, so these have only .js and .bin.
    with tarfile.open(pyodide) as archive:
        runtime = {
            "pyodide.js": _member(archive, "pyodide.mjs"),
            "pyodide.asm.js": _member(archive, "pyodide.asm.mjs"),
            "wasm.bin": zlib.compress(_member(archive, "pyodide.asm.wasm")),
            "stdlib.bin": _member(archive, "python_stdlib.zip"),
            "numpy.bin": _without_tests(numpy),
            "pyodide-lock.json": _member(archive, "pyodide-lock.json"),
        }
    code = _zipped(course_files(course))
    python = PagePython(
        runtime=f"python/pyodide-{PYODIDE.version}-numpy-{NUMPY.version}/",
        editor=f"python/editor-{EDITOR.version}/",
        course=write_under_digest(site, "python/course-{}.bin", code),
        size=len(code) + sum(len(data) for name, data in runtime.items() if name.endswith(".bin")),
    )
    for folder, files in [(python.runtime, runtime), (python.editor, _editor_files(editor))]:
        for name, data in files.items():
            write_whole(site / folder / name, data)
    return python


def course_files(course: Course) -> dict[str, bytes]:
    """What the page's Python has in its working folder, by name."""
    ours = Path(one_neuron.__path__[0])
    files = {
        file.relative_to(package.parent).as_posix(): file
        for package in (Path(helpers.__path__[0]), Path(lessontools.__path__[0]))
        for file in package.rglob("*")
        if file.suffix == ".py" or file.parent.name == "data"
    }
    for pattern in ("__init__.py", "publish/__init__.py", "publish/in_page/*.py"):
        files |= {file.relative_to(ours.parent).as_posix(): file for file in ours.glob(pattern)}
    for package, pattern in _BORROWED.items():
        for file in distribution(package).files or ():
            if re.fullmatch(rf"{pattern}\.py", str(file)):
                files[str(file)] = Path(file.locate())
    files |= {course.name_of(file): file for file in course.files}
    no_shell = {"IPython/__init__.py": b"def get_ipython(): return None"}
    return {name: file.read_bytes() for name, file in files.items()} | no_shell


def _zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # with no date
    return packed.getvalue()


def _without_tests(wheel: Path) -> bytes:
    """A zip of the wheel without its tests and type stubs, which halves the time to unpack it."""
    with ZipFile(wheel) as archive:
        names = (name for name in archive.namelist() if not re.search(r"/tests/|\.pyi$", name))
        return _zipped({name: archive.read(name) for name in names})


def _editor_files(package: Path) -> dict[str, bytes]:
    """The modules that static/editor.js imports, and those that they do."""
    with tarfile.open(package) as archive:
        files = {
            "LICENSE.txt": _member(archive, "LICENSE"),
            "layout.css": _member(archive, "dist/layout.css"),
        }
        waiting = list(_EDITOR_MODULES)
        for name in waiting:
            if name not in files:
                files[name] = _member(archive, f"dist/{name}")
                for path in re.findall(r'^import .*"(\..+)";', files[name].decode(), re.M):
                    waiting.append(posixpath.normpath(f"{name}/../{path}"))
    return files


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    file = archive.extractfile(f"package/{name}")
    assert file is not None
    return file.read()
