"""Write the Practice page, with a few problems of each skill ready to read before Python loads."""

import json
from dataclasses import asdict
from pathlib import Path

from lessontools.practice import Skill
from lessontools.practice.bank import LAST_NUMBER
from one_neuron.course import Course
from one_neuron.files import write_under_digest, write_whole
from one_neuron.notebooks.maths import MATHJAX
from one_neuron.publish.in_page.practice import describe
from one_neuron.publish.pages.contents import entry_of
from one_neuron.publish.pages.lesson_page import picture_html
from one_neuron.publish.pages.page_python import PagePython
from one_neuron.publish.practice.paper import formula_sheet
from one_neuron.publish.practice.skills import picture_output, skills_of
from one_neuron.publish.templating import fill
from one_neuron.publish.typesetting import as_html

RECORDED, WITH_PICTURES = 3, 12  # problems of a skill. The page's Python cannot draw


def write_practice(course: Course, source: Path, site: Path, python: PagePython | None) -> bool:
    """Write the page into `source` and its files into `site`. Returns False if it has no skills."""
    with skills_of(course) as by_lesson:
        lessons = [
            {"name": lesson.stem, "title": entry_of(lesson).title}
            | {"skills": [_record(skill, site, python is not None) for skill in skills]}
            for lesson, skills in by_lesson.items()
        ]
    if lessons:
        data = {"lessons": lessons, "python": python and asdict(python)}
        write_whole(source / "practice-problems.md", fill("practice.md", data=data))
        write_whole(site / "formula-sheet.html", formula_sheet())
        write_whole(site / "_static" / MATHJAX.name, MATHJAX.read_bytes())
    return bool(lessons)


def _record(skill: Skill, site: Path, has_python: bool) -> dict[str, object]:
    """Write a skill's first problems into `site`, and describe it for static/practice.js."""
    files, has_formulas = [], False
    for number in range(1, 1 + (WITH_PICTURES if skill.by == "picture" else RECORDED)):
        problem = skill.problem(number)
        shown = describe(problem, as_html)
        has_formulas |= "$" in repr(problem) + problem.working
        if problem.picture:
            shown["picture"] = picture_html(picture_output(problem.picture), site)
        data = json.dumps(shown, ensure_ascii=False).encode()
        files.append(write_under_digest(site, "problems/{}.json", data))
    last = LAST_NUMBER if has_python and skill.by != "picture" else len(files)
    about = {"name": skill.name, "title": skill.title, "harder": skill.harder, "last": last}
    return about | {"module": skill.make.__module__, "recorded": files, "hasFormulas": has_formulas}
