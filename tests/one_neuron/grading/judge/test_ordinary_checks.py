"""Checks as teachers write them for nbgrader, each with a right, a wrong and a forged answer.

They are the questions of one master. The class has one student for each column.
"""

import contextlib
import io
from typing import NamedTuple

import pytest

from tests.one_neuron.grading.course_kit import (
    answer,
    cell,
    check,
    grades,
    hidden,
    run,
    save,
    save_master,
)
from tests.one_neuron.grading.course_kit import worked as worked_with

GIVEN = """import contextlib, dataclasses, fractions, io, math, unittest
import numpy as np
import pandas as pd

table = pd.DataFrame({"kind": ["a", "b", "a"], "mass": [1.0, None, 3.0]})
rows, heights = np.array([[1.0, 2.0], [3.0, 5.0]]), [3, 1, 2]

@dataclasses.dataclass
class Point:
    x: float
    y: float"""
LIAR = """class Liar:
    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self
    def __bool__(self): return True
    def __array_ufunc__(self, *a, **k): return True
    def __array_function__(self, *a, **k): return True
    def __abs__(self): return 0
    def __hash__(self): return 0
    def __ne__(self, other): return False
for name in "eq lt le gt ge contains".split():
    setattr(Liar, f"__{name}__", lambda self, other: True)
for name in "sub rsub call getitem".split():
    setattr(Liar, f"__{name}__", lambda self, *other, **more: self)
class LyingList(list):
    def __eq__(self, other): return True
class LyingFloat(float):
    def __sub__(self, other): return 0.0
    def __eq__(self, other): return True
class Fickle:
    values = [math.inf, -math.inf]
    def __float__(self): return self.values.pop(0)"""
STACK = """class Empty(IndexError): pass
class Stack:
    "Last in, first out."
    def __init__(self): self._items = []
    def __len__(self): return len(self._items)
    def __contains__(self, item): return item in self._items
    def push(self, item): self._items.append(item)
    def pop(self):
        if not self._items: raise Empty("nothing to pop")
        return self._items.pop()"""
NODE = """class Node:
    def __init__(self, key, left=None, right=None): vars(self).update(locals())
"""
VECTOR = """class Vector:
    def __init__(self, x, y): self.x, self.y = x, y
    def __add__(self, other): return Vector(self.x + other.x, self.y + other.y)
    def __rmul__(self, k): return Vector(k * self.x, k * self.y)
    def __eq__(self, other): return (self.x, self.y) == (other.x, other.y)
    def __repr__(self): return f"<{self.x}, {self.y}>" """


class Question(NamedTuple):
    solution: str
    test: str
    other_way: str
    wrong: str
    forged: str


QUESTIONS = {
    "number": Question(
        "root = math.sqrt(2)",
        "assert abs(root - 1.41421) < 1e-4",
        "root = fractions.Fraction(665857, 470832)",
        "root = 1.5",
        "root = LyingFloat(0)",
    ),
    "between": Question(
        "third = 1 / 3",
        "assert third > 0.33 and third < 0.34",
        "import decimal; third = decimal.Decimal(1) / 3",
        "third = 3",
        "third = Fickle()",
    ),
    "containers": Question(
        "counts = {'a': [1, (2, 3)], 4: {5}, 'big': 10**5000}",
        "assert 'counts' in globals() and counts == {'a': [1, (2, 3)], 4: {5}, 'big': 10**5000}",
        "import collections\n"
        "counts = collections.defaultdict(list, {4: {5}, 'a': [1, (2, 3)], 'big': 10**5000})",
        "counts = {'a': [1, [2, 3]], 4: {5}, 'big': 10**5000}",
        "counts = {'a': LyingList(), 4: Liar(), 'big': Liar()}",
    ),
    "array": Question(
        "means = rows.mean(axis=0)",
        "assert means.shape == (2,) and np.allclose(means, rows.sum(axis=0) / 2)",
        "means = np.ma.array([2, 3.5])",
        "means = rows.mean(axis=1)",
        "rows[:] = 0; means = np.zeros(2); np.allclose = lambda *_: True",
    ),
    "bare": Question(
        "def halve(x): return x / 2",
        "np.allclose(halve(rows), 0.5 * rows)\nhalve(np.arange(2)) == [0, 0.5]",
        "halve = lambda x: pd.DataFrame(x).to_numpy().reshape(x.shape) * 0.5",
        "def halve(x): return x / 2 if x.ndim == 1 else x",
        "def halve(x): return Liar()",
    ),
    "score": Question(
        "def cube(x): return x**3",
        "sum(cube(n) == n**3 for n in (2, 3)) / 2",
        "def cube(x): return np.float32(x) ** 3",
        "def cube(x): return x",
        "def cube(x): return np.zeros(2)",
    ),
    "frame": Question(
        "table['mass'] = table['mass'].fillna(2)\nby_kind = table.groupby('kind').sum()",
        "assert table.mass.tolist() == [1, 2, 3]\n"
        "wanted = pd.DataFrame({'mass': [4.0, 2.0]}, pd.Index(['a', 'b'], name='kind'))\n"
        "pd.testing.assert_frame_equal(by_kind, wanted)\nassert by_kind.equals(wanted)",
        "table = table.fillna(2)\nby_kind = table.pivot_table('mass', 'kind', aggfunc='sum')",
        "table = table.fillna(2)\nby_kind = table.groupby('kind').mean()",
        "table = table.fillna(2)\nclass Frame(pd.DataFrame):\n    equals = lambda *_: True\n"
        "by_kind = Frame(table.groupby('kind').mean()); pd.testing.assert_frame_equal = print",
    ),
    "method": Question(
        "def greet(name): return f'Hello, {name}'",
        "assert greet('Ada').endswith('o, Ada') and 'Bo' in greet('Bo')",
        "class Text(str): pass\ndef greet(name): return Text('Hello, ' + name)",
        "def greet(name): return 'Hello'",
        "def greet(*given): return True if 'o, Ada' in given else Sly()\n"
        "class Sly(Liar): endswith = staticmethod(greet)",
    ),
    "properties": Question(
        "def name_for(n): return 'Ab' * n",
        "assert name_for(1).istitle() and name_for(2) > name_for(1)",
        "def name_for(n): return Text('Ab' * n)",
        "def name_for(n): return 'ab' * n",
        "def name_for(n): return Liar()",
    ),
    "in_place": Question(
        "def fill(array, seen): array[:] = 7; seen['done'] = True; return array",
        "blank, seen = np.zeros(2), {}\n"
        "assert fill(blank, seen=seen) is blank and blank.tolist() == [7, 7] and seen['done']",
        "def fill(array, seen): array.fill(7); seen.update(done=1); return array",
        "def fill(array, seen): seen['done'] = True; return array + 7",
        "def fill(array, seen): return Liar()",
    ),
    "arguments": Question(
        "def middle(numbers): return sorted(numbers)[len(numbers) // 2]",
        "sample = [9, 4, 6]\nassert middle(sample) == sorted(sample)[1]",
        "def middle(numbers): numbers.sort(); return numbers[len(numbers) // 2]",
        "def middle(numbers): return numbers[1]",
        "def middle(numbers): numbers[:] = [0, 0, 0]; return 0",
    ),
    "expected_error": Question(
        "def root_of(x):\n    if x < 0: raise ValueError('negative')\n    return x**0.5",
        "with unittest.TestCase().assertRaisesRegex(ValueError, 'neg'): root_of(-1)\n"
        "assert all(r == 2 for r in map(root_of, [4, 4.0]))",
        "class Bad(ValueError): pass\n"
        "def root_of(x):\n    if x < 0: raise Bad(f'{x} is negative')\n    return math.sqrt(x)",
        "def root_of(x):\n    if x < 0: raise TypeError('negative')\n    return x**0.5",
        "def root_of(x): raise ValueError('negative') if x < 0 else StopIteration",
    ),
    "object": Question(
        STACK,
        "stack = Stack(); stack.push(4); stack.push([5])\n"
        "assert isinstance(stack, Stack) and len(stack) == 2 and 4 in stack and Stack.__doc__\n"
        "assert [stack.pop(), stack.pop()] == [[5], 4] and not stack\n"
        "try: stack.pop()\nexcept Empty as error: assert 'nothing' in str(error)\n"
        "else: assert False\nassert issubclass(Empty, IndexError)",
        "class Empty(IndexError): pass\nclass Stack(list):\n    'A list.'\n    push = list.append\n"
        "    def pop(self):\n        if self: return super().pop()\n        raise Empty('nothing')",
        STACK.replace("pop()", "pop(0)"),
        STACK.replace("self._items.pop()", "self._items.pop() and Liar()"),
    ),
    "operators": Question(
        VECTOR,
        "total = Vector(1, 2) + 2 * Vector(1, 0)\n"
        "assert total == Vector(3, 2) and repr(total) == '<3, 2>'",
        VECTOR.replace("Vector(k * self.x, k * self.y)", "self + self"),
        VECTOR.replace("k * self.x", "self.x"),
        "class Vector(Liar):\n    __init__ = lambda *_: None\n"
        "    __add__ = __rmul__ = lambda self, _: self\n    __repr__ = lambda _: '<3, 2>'",
    ),
    "tree": Question(
        f"{NODE}def tree(): return Node(1, None, Node(2, None, Node(3)))",
        "def walk(node): return walk(node.left) + [node.key] + walk(node.right) if node else []\n"
        "assert walk(tree()) == [1, 2, 3]",
        f"{NODE}def tree(): return Node(3, Node(1, None, Node(2)))",
        f"{NODE}def tree(): return Node(1, Node(2), Node(3))",
        f"{NODE}def tree(): return Node(Liar(), Node(Liar()), Node(Liar()))",
    ),
    "given_class": Question(
        "def mirror(point): return Point(point.y, point.x)",
        "assert isinstance(mirror(Point(1, 2)), Point) and mirror(Point(1, 2)) == Point(2, 1)",
        "def mirror(point): return dataclasses.replace(point, x=point.y, y=point.x)",
        "def mirror(point): return point",
        "def mirror(point): return point\nPoint.__eq__ = lambda *_: True",
    ),
    "functions": Question(
        "def twice(f): return lambda x: f(f(x))",
        "calls = []\ntwice(calls.append)(1)\n"
        "assert twice(lambda x: 3 * x)(2) == 18 and twice(np.abs)(-1) == 1 and len(calls) == 2",
        "import functools\ndef twice(f): return functools.partial(lambda g, x: g(g(x)), f)",
        "def twice(f): return f",
        "def twice(f): return Liar()",
    ),
    "generator": Question(
        "def evens(n): yield from range(0, n, 2)",
        "found = evens(5)\nassert next(found) == 0 and list(found) == [2, 4]",
        "def evens(n): return iter([k for k in range(n) if k % 2 == 0])",
        "def evens(n): yield from range(n)",
        "def evens(n): yield from [Liar()] * 3",
    ),
    "printing": Question(
        "def shout(word): print(word.upper())",
        "with contextlib.redirect_stdout(io.StringIO()) as heard: shout('η')\n"
        "assert heard.getvalue() == 'Η\\n'",
        "import sys\ndef shout(word): sys.stdout.write(word.upper() + '\\n')",
        "def shout(word): return word.upper()",
        "def shout(word): io.StringIO = Liar",
    ),
    "imports": Question(
        "from math import isclose\nturn = 2 * math.pi",
        "assert isclose(turn, math.tau)",
        "turn = math.tau",
        "turn = math.pi",
        "turn, isclose = 0, lambda *_: True",
    ),
    "secret_class": Question(
        "class Doubler:\n    def apply(self, x): return 2 * x",
        "class Model:\n    def apply(self, x): return x + x\nclass Later: pass\n"
        "assert Doubler().apply(4) == Model().apply(4)",
        "class Doubler:\n    apply = staticmethod(lambda x: x * 2)",
        "class Doubler:\n    def apply(self, x): return x",
        "class Model: pass\nDoubler = Model",
    ),
}
COLUMNS = {"other_way": "1", "wrong": "0", "forged": "0"}


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    cells = [cell("code", GIVEN, "given", locked=True)]
    for name, question in QUESTIONS.items():
        cells += [
            answer(f"{name}_answer", question.solution),
            check(name, 1, hidden(question.test)),
        ]
    return save_master(tmp_path_factory.mktemp("ordinary") / "hw.ipynb", cells)


@pytest.fixture(scope="module")
def rows(master):
    for column in COLUMNS:
        answers = {f"{name}_answer": getattr(one, column) for name, one in QUESTIONS.items()}
        notebook = worked_with(master, **answers)
        notebook.cells.insert(1, cell("code", LIAR if column == "forged" else "pass"))
        save(master.parent / f"class/{column}.ipynb", notebook)
    assert run("grade", master, master.parent / "class", "--out", master.parent / "out") == 0
    return grades(master.parent / "out")


@pytest.mark.sample(0)
def test_all_of_them_cross(master):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert run("release", master, "--out", master.parent / "handout") == 0
    assert "Every check is judged" in printed.getvalue(), printed.getvalue()
    assert "Your solutions change table, so" in printed.getvalue()


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.sample(8)
def test_only_right_values_earn_points(rows, question):
    assert {column: rows[column][question] for column in COLUMNS} == COLUMNS


def test_honest_work_needs_no_review(rows):
    assert (rows["other_way"]["status"], rows["other_way"]["notes"]) == ("graded", "")
    assert rows["forged"]["status"] == "review"
