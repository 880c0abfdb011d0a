"""Run a lesson afresh, to see that it gives no answer away and to store its pictures."""

import atexit
import os
import re
import subprocess
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict

from one_neuron.course.leaks import refuse_leaks
from one_neuron.course.lessons import as_file, mistake, open_lesson
from one_neuron.course.settings import Course
from one_neuron.errors import CourseworkError
from one_neuron.files import write_whole
from one_neuron.notebooks.exercises import checks_in, is_exercise, verdicts_in
from one_neuron.notebooks.opening import open_notebook

SECONDS_A_CELL = 120
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
INLINE = "module://matplotlib_inline.backend_inline"
_ASK_BACKEND = {"backend": "__import__('sys').modules['matplotlib'].get_backend()"}
_ABOUT_THE_LAST_RUN = {"language_info", "widgets"}  # in a notebook's metadata
_ADVICE = {
    "FileNotFoundError": "List each file that a lesson reads under `files` in course.toml.",
    "StdinNotImplementedError": "Nobody is there to answer `input()`.",
}


def refresh(path: Path) -> None:
    """Store a lesson in place. If it fails, the file is left as it was."""
    refuse_leaks([path])
    notebook, own = open_lesson(path), open_notebook(path).metadata
    run_afresh(path, notebook, path.parent)
    notebook.metadata.update({key: own[key] for key in own.keys() - _ABOUT_THE_LAST_RUN})
    write_whole(path.resolve(), as_file(notebook))


def run_afresh(path: Path, notebook: NotebookNode, folder: Path) -> None:
    """Replace the outputs by those of a run in `folder`. `path` names the lesson in an error."""

    async def require_inline_plots(cell: NotebookNode, cell_index: int, **_: object) -> None:
        reply = await client.kc.execute("", silent=True, user_expressions=_ASK_BACKEND, reply=True)
        answer = reply["content"].get("user_expressions", {}).get("backend", {})
        backend = answer.get("data", {}).get("text/plain", INLINE).strip("'")
        if backend not in (INLINE, "inline"):
            problem = (
                f"it switches matplotlib to the back end `{backend}`, whose plots cannot be "
                "stored. Delete its `%matplotlib` line or its call of `matplotlib.use`."
            )
            raise mistake(path, cell_index, cell, problem)

    client = _client_for(notebook, on_cell_executed=require_inline_plots)
    _run(client, path, folder)
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            cell.outputs = _without_widgets(cell.outputs, client.widget_state)
            may_fail = "raises-exception" in cell.metadata.get("tags", ()) and not is_exercise(cell)
            if problem := (not may_fail and _failure(cell, folder)) or _faulty_exercise(cell):
                raise mistake(path, number, cell, problem)


def refuse_answers(course: Course, paths: list[Path]) -> None:
    """Run each notebook as far as its last check, to see that no answer is typed in.

    Other cells may fail, as one that calls `input()` does, and nothing is stored.
    """
    for path in paths:
        notebook = open_lesson(path)
        checks = {
            number: cell
            for number, cell in enumerate(notebook.cells)
            if cell.cell_type == "code" and checks_in(cell.source)
        }
        if not checks:
            continue
        print(f"Running {path.stem}, to see that it gives no answer away", flush=True)
        del notebook.cells[max(checks) + 1 :]
        with course.students_folder() as folder:
            _run(_client_for(notebook, allow_errors=True, interrupt_on_timeout=True), path, folder)
        for number, cell in checks.items():
            unknown = "" if "..." in cell.source else _failure(cell, folder)
            if problem := unknown or _faulty_exercise(cell):
                raise mistake(path, number, cell, problem)


def require_fresh(path: Path, notebook: NotebookNode) -> None:
    """Refuse a lesson that was last saved by an editor, and not by `refresh`."""
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "code" and cell.source.strip():
            has_widgets = any(WIDGET_VIEW in output.get("data", ()) for output in cell.outputs)
            if has_widgets or cell.execution_count is None or _faulty_exercise(cell):
                cure = f'Run `one-neuron refresh "{path}"`, and publish again.'
                raise mistake(path, number, cell, f"it is not stored with a fresh result. {cure}")


class _Client(NotebookClient):
    """Notices the end of a cell that writes to an `Output` widget, as `interact` does.

    nbclient answers the widget on the socket where it awaits the cell's end, and sending can use
    up the signal that a message has come. Asking for the socket's events raises the signal again.
    """

    def process_message(self, *arguments: Any, **options: Any) -> NotebookNode | None:
        output = super().process_message(*arguments, **options)
        if self.kc:  # Ctrl-C takes it away
            self.kc.shell_channel.socket.get(zmq.EVENTS)
        return output


def _client_for(notebook: NotebookNode, **options: Any) -> Any:
    # With no folders to search, the kernel is this Python, which is sure to have the course.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    return _Client(
        notebook,
        kernel,
        timeout=SECONDS_A_CELL,
        record_timing=False,
        coalesce_streams=True,
        shutdown_kernel="immediate",
        **options,
    )


def _run(client: NotebookClient, path: Path, folder: Path) -> None:
    """Run the client's notebook, and name the cell at which it stops, if it does."""
    notebook, begun = client.nb, list[int]()
    client.on_cell_execute = lambda cell_index, **_: begun.append(cell_index)
    client.log.disabled = True  # it would print what the error below says
    # Progress bars and matplotlib's back end would otherwise depend on the machine.
    settings = {"TQDM_DISABLE": "1", "MPLBACKEND": INLINE, "PYTHONDONTWRITEBYTECODE": "1"}
    metadata = from_dict(notebook.metadata)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    try:
        environment = os.environ | settings
        client.execute(cwd=str(folder), env=environment, stderr=subprocess.DEVNULL, cleanup_kc=True)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        cell = notebook.cells[begun[-1]]
        problem = _failure(cell, folder) or "Python stopped while it ran."
        if isinstance(error, CellTimeoutError):
            problem = f"it was still running after {SECONDS_A_CELL} seconds."
        raise mistake(path, begun[-1], cell, problem) from None
    except RuntimeError as error:
        if begun:
            raise
        atexit.unregister(client._cleanup_kernel)  # nbclient has done this, and would fail at it
        raise CourseworkError(
            f"{path} was not run, because Python did not start ({error}). Try again."
        ) from None
    finally:
        # nbclient takes Ctrl-C itself and ends the kernel, after which it may raise any error.
        if hasattr(client, "_async_cleanup_kernel_future"):
            raise KeyboardInterrupt
    notebook.metadata = metadata


def _without_widgets(outputs: list[NotebookNode], widgets: dict[str, Any]) -> list[NotebookNode]:
    """Replace each widget by what it was showing. An explorer has a picture of its own."""
    kept = []
    for output in map(from_dict, outputs):
        view = output.get("data", {}).pop(WIDGET_VIEW, None)
        if view is None or output.metadata.get("one_neuron") == "explorer":
            kept.append(output)
        else:
            kept += _without_widgets(_shown_in(view["model_id"], widgets), widgets)
    return kept


def _shown_in(model: str, widgets: dict[str, Any]) -> list[NotebookNode]:
    state = widgets.get(model.removeprefix("IPY_MODEL_"), {})
    inside = [one for child in state.get("children", ()) for one in _shown_in(child, widgets)]
    return [*state.get("outputs", ()), *inside]


def _faulty_exercise(cell: NotebookNode) -> str:
    verdicts = verdicts_in(cell.outputs)
    if any(verdicts):
        mend = "Put `...` in its place, or put back the bug that is to be mended."
        return f"its answer is typed in, and students would get it. {mend}"
    if is_exercise(cell) and checks_in(cell.source) and not verdicts and "..." not in cell.source:
        return "its check did not run, so it is not known whether its answer is typed in."
    if verdicts and not is_exercise(cell):
        return "it checks an answer, but has no `...` to fill in. Add one, or tag it `exercise`."
    return ""


def _failure(cell: NotebookNode, folder: Path) -> str:
    """Describe a cell's error, if any, with the line of the teacher's module that it came from."""
    error = next((output for output in cell.outputs if output.output_type == "error"), None)
    if error is None:
        return ""
    trace = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(error.traceback))
    where = ""
    for name, line in re.findall(r"^\s*File (.+?\.py):(\d+)", trace, re.M):
        file = Path(name).expanduser().resolve()
        if folder.resolve() in file.parents and "site-packages" not in file.parts:
            where = f" at line {line} of {file.name}"
    advice = _ADVICE.get(error.ename, "")
    return f"it fails{where}.\n{error.ename}: {error.evalue}\n{advice}".strip()
