"""Turn a lesson into the notebook from which its web page is made.

Prose, code and printed results pass through. Pictures, explorers and exercises become HTML that
needs no kernel.
"""

import base64
import io
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode
from PIL import Image

from one_neuron.files import write_under_digest
from one_neuron.notebooks.titles import split_title
from one_neuron.publish.pages.lesson_runs import Findings
from one_neuron.publish.pages.page_python import PagePython
from one_neuron.publish.pages.sheets import sheet_of
from one_neuron.publish.sources import is_explorer, only_draws, read_lesson, tags_of
from one_neuron.publish.templating import fill


def web_notebook(
    lesson: Path, site: Path, found: Findings, python: PagePython | None
) -> NotebookNode:
    """The notebook that Sphinx makes a lesson's page from. Writes its pictures into `site`."""
    notebook, sheet = read_lesson(lesson), sheet_of(lesson, found)
    notebook.cells = _with_answers_folded(notebook.cells)
    for place, cell in enumerate(notebook.cells):
        embed_pasted_pictures(cell)
        if "practice" in tags_of(cell):  # it lists the lesson's skills, as the Practice page does
            address = f"practice-problems.html#lesson={quote(lesson.stem)}"
            notebook.cells[place] = _markdown(f'<a href="{address}">Practise this lesson</a>')
        elif sheet["handout"] and "box" in tags_of(cell):
            notebook.cells[place] = _markdown(fill("box.html", cell=cell, python=python))
        elif cell.cell_type == "code":
            cell.outputs = _outputs(cell, lesson, site, found)
            _fold_code(cell)
    first = next((cell for cell in notebook.cells if cell.cell_type == "markdown"), _markdown(""))
    title, first.source = split_title(first.source)
    edition = fill("edition.html", python=python, sheet=sheet)
    notebook.cells.insert(0, _markdown(f"# {title or sheet['title']}\n\n{edition}"))
    script = "handout.js" if sheet["handout"] else "lesson.js"
    data = {"sheet": sheet, "python": python and asdict(python)}
    notebook.cells.append(_markdown(fill("lesson_end.html", script=script, data=data)))
    return notebook


def embed_pasted_pictures(cell: NotebookNode) -> None:
    for name, pictures in cell.pop("attachments", {}).items():
        for kind, data in pictures.items():
            inline = f"data:{kind};base64,{''.join(data.split())}"
            for spelling in (name, quote(name)):
                cell.source = cell.source.replace(f"attachment:{spelling}", inline)


def web_glossary(glossary: Path, lessons: Sequence[Path]) -> str:
    """The glossary, with links in each table cell that holds only the numbers of lessons."""
    files = {lesson.stem.partition("_")[0]: lesson.name for lesson in lessons}

    def link(number: re.Match[str]) -> str:
        return f"[{number[0]}]({files[number[0]]})" if number[0] in files else number[0]

    numbers = re.compile(r"(?<=\|) \d\d(, \d\d)* (?=\|)")
    return numbers.sub(lambda cell: re.sub(r"\d\d", link, cell[0]), glossary.read_text("utf-8"))


def first_explorer(lesson: Path, site: Path, found: Findings) -> str:
    """The HTML of the lesson's first explorer that gives no prediction away, or ""."""
    for cell in read_lesson(lesson).cells:
        if cell.id in found.recordings and "spoiler" not in tags_of(cell):
            still = picture_html(next(filter(is_explorer, reversed(cell.outputs))), site)
            recording = found.recordings[cell.id]
            return fill(
                "explorer.html", id=cell.id, still=still, recording=recording, lesson=lesson
            )
    return ""


def _with_answers_folded(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Fold a result that the reader is asked to predict, with the words that go on to discuss it.

    An explorer is for trying a prediction out, so it is folded only if it is tagged `spoiler`.
    """
    opening = '<details class="prediction"><summary>Make your prediction, then open {}</summary>'
    folded: list[NotebookNode] = []
    for before, cell, after in zip([None, *cells], cells, [*cells[1:], None], strict=False):
        is_asked = before is not None and "**Predict" in before.source.rpartition("\n\n")[2]
        is_result = cell.get("outputs") and not any(map(is_explorer, cell.outputs))
        if "spoiler" in tags_of(cell):
            folded += [_markdown(opening.format("the explorer")), cell, _markdown("</details>")]
        elif is_asked and is_result and "exercise" not in tags_of(cell):
            discussion = ""
            if after is not None and after.cell_type == "markdown":
                discussion = _discussion(after.source)
                after.source = after.source.removeprefix(discussion)
            folded += [_markdown(opening.format("the result")), cell]
            folded.append(_markdown(f"{discussion}\n\n</details>"))
        else:
            folded.append(cell)
    return folded


def _discussion(prose: str) -> str:
    """The start of some prose, up to its first heading, fold or prediction."""
    ends = re.compile(r"^(#{1,6} |<details|.*\*\*Predict)", re.M)
    return ends.split(prose, maxsplit=1)[0]


def _fold_code(cell: NotebookNode) -> None:
    if tags_of(cell) & {"given", "check"} and cell.metadata.get("jupyter", {}).get("source_hidden"):
        cell.metadata.tags.append("remove-input")
    elif (is_rough := "rough" in tags_of(cell)) or only_draws(cell):
        prompt = "Rough work" if is_rough else "The code that draws this picture"
        cell.metadata.tags = ["hide-cell" if is_rough else "hide-input"]
        cell.metadata.mystnb = {"code_prompt_show": prompt, "code_prompt_hide": prompt}


def _outputs(cell: NotebookNode, lesson: Path, site: Path, found: Findings) -> list[NotebookNode]:
    runs = cell.id in found.trial.runnable
    if "exercise" in tags_of(cell):
        help_ = found.helps.get(cell.id)
        return [_html(fill("exercise.html", id=cell.id, help=help_, runs=runs))]
    outputs = [_html(fill("runner.html", id=cell.id, runs=True, help=None))] if runs else []
    for output in cell.outputs:
        if "image/png" in output.get("data", ()):
            html = picture_html(output, site)
            if is_explorer(output):
                recording = found.recordings.get(cell.id)
                html = fill(
                    "explorer.html", id=cell.id, still=html, recording=recording, lesson=lesson
                )
            output = _html(html)
        outputs.append(output)
    return outputs


def picture_html(output: NotebookNode, site: Path) -> str:
    """Write a picture into `site`, and give its HTML. That has its size, so that nothing jumps."""
    png = base64.b64decode(output.data["image/png"])
    name = write_under_digest(site, "pictures/{}.png", png)
    across, down = Image.open(io.BytesIO(png)).size
    about = output.metadata.get("image/png", {})  # matplotlib's own figures have neither part
    width, alt = about.get("width", across), about.get("alt", output.data.get("text/plain", ""))
    return fill(
        "picture.html", name=name, alt=alt, width=width, height=round(width * down / across)
    )


def _markdown(source: str) -> NotebookNode:
    cell: NotebookNode = nbformat.v4.new_markdown_cell(source)
    return cell


def _html(html: str) -> NotebookNode:
    output: NotebookNode = nbformat.v4.new_output("display_data", {"text/html": html})
    return output
