"""Formulas in the cluster sizes: parsed into a small tree, and never executed."""

from __future__ import annotations

import ast
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

from stepclust.errors import InputError
from stepclust.text import printable

SIZES = ("ni", "nj", "nk")
MAX_LENGTH = 300
MAX_DEPTH = 30
MAX_EXPONENT = 12  # also for powers of powers, multiplied together
MAX_DIGITS = 20  # of a number, and of its power of ten
MAX_TOTAL_DIGITS = 400  # of all the numbers in a formula, with their powers written out
_LONGEST_QUOTED = 60

# Each replaces one character by one, so that an error's position is the user's own.
_TYPOGRAPHY = str.maketrans("−–×·⋅÷ᵢⱼₖ_\t\n\r\u00a0", "--***/ijk_    ")
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_MISSING_TIMES = re.compile(
    rf"(?:(?<![\w.])(?>{_NUMBER})|\)|\bn[ijk]\b)\s*(?=[a-zA-Z(])|\bn[ijk](?=n[ijk])|\)\s*(?=\d)"
)


class FormulaError(InputError):
    """A fault at character `position` (from 0) of the formula `text`."""

    def __init__(self, problem: str, text: str, position: int) -> None:
        shown = printable(text) if len(text) <= _LONGEST_QUOTED else printable(text[: _LONGEST_QUOTED - 3]) + "..."
        super().__init__(f"In '{shown}' at character {position + 1}: {problem}.")
        self.problem, self.text, self.position = problem, text, position


@dataclass(frozen=True)
class Node:
    """A part of a formula. `kind` is number, name, neg, +, -, *, /, ^, min, max or abs. A power's `value`
    is its exponent."""

    kind: str
    operands: tuple[Node, ...] = ()
    value: Any = None


@dataclass(frozen=True)
class Algebra:
    """The operations that differ between fractions, arrays and symbols. + - * are Python's own."""

    number: Callable[[Fraction], Any] = Fraction
    divide: Callable[[Any, Any], Any] = operator.truediv
    minimum: Callable[[Any, Any], Any] = min
    maximum: Callable[[Any, Any], Any] = max
    absolute: Callable[[Any], Any] = abs


EXACT = Algebra()
Evaluator = Callable[[Mapping[str, Any]], Any]


def evaluator(node: Node, algebra: Algebra) -> Evaluator:
    """A function from the names' values to the value of `node`."""
    if node.kind == "number":
        constant = algebra.number(node.value)
        return lambda _: constant
    if node.kind == "name":
        return operator.itemgetter(node.value)
    one = algebra.number(Fraction(1))

    def power(base: Any) -> Any:
        product = reduce(operator.mul, [base] * abs(node.value), one)
        return algebra.divide(one, product) if node.value < 0 else product

    operations: dict[str, Callable[..., Any]] = {
        "+": operator.add,
        "-": operator.sub,
        "*": operator.mul,
        "/": algebra.divide,
        "^": power,
        "neg": operator.neg,
        "min": algebra.minimum,
        "max": algebra.maximum,
        "abs": algebra.absolute,
    }
    operation = operations[node.kind]
    first, *rest = (evaluator(operand, algebra) for operand in node.operands)
    if not rest:
        return lambda values: operation(first(values))
    second = rest[0]
    return lambda values: operation(first(values), second(values))


def names_in(node: Node) -> frozenset[str]:
    return frozenset([node.value] if node.kind == "name" else []).union(*map(names_in, node.operands))


@dataclass(frozen=True)
class Formula:
    text: str = field(compare=False)
    root: Node = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Strategies are keys of caches, and a tree of fractions is slow to hash."""
        return hash(self.root)

    @cached_property
    def names(self) -> frozenset[str]:
        return names_in(self.root)

    @cached_property
    def exact(self) -> Evaluator:
        """The formula as a function of fractions, which may raise ZeroDivisionError."""
        return evaluator(self.root, EXACT)

    def evaluate(self, values: Mapping[str, Any], algebra: Algebra) -> Any:
        return (self.exact if algebra is EXACT else evaluator(self.root, algebra))(values)

    def substitute(self, name: str, value: Fraction) -> Formula:
        def rebuilt(node: Node) -> Node:
            if node == Node("name", value=name):
                return Node("number", value=value)
            return Node(node.kind, tuple(map(rebuilt, node.operands)), node.value)

        typed = str(value) if str(value).isdigit() or self.text == name else f"({value})"
        return Formula(re.sub(rf"(?<![\w.]){name}\b", typed, self.text), rebuilt(self.root))


def parse_formula(text: str) -> Formula:
    """Read a formula. Besides ni, nj and nk, a single letter is accepted as a free parameter."""
    text = text.strip()
    return Formula(text.translate(_TYPOGRAPHY), _Parser(text).parse())


class _Parser:
    """Python's grammar finds the structure; only the few kinds of node below are let through."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = text.translate(_TYPOGRAPHY)
        self.source = self.plain.replace("^", "**")
        self.digits = 0

    def parse(self) -> Node:
        text, plain = self.text, self.plain
        if not text:
            raise FormulaError("the formula is empty", text, 0)
        if len(text) > MAX_LENGTH:
            raise FormulaError(f"a formula has at most {MAX_LENGTH} characters", text, MAX_LENGTH)
        if stray := re.search(r"[^a-zA-Z0-9_.,+\-*/^() ]", plain):
            problem = f"'{printable(stray[0])}' is not one of + - * / ^, a number, ni, nj, nk, min, max or abs"
            raise FormulaError(problem, text, stray.start())
        if gap := _MISSING_TIMES.search(plain):
            raise FormulaError("a * is missing; write products as 2*ni", text, gap.end())
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.source, mode="eval")
        except SyntaxError as error:
            bracket = plain.count("(") != plain.count(")")
            problem = "the brackets do not match" if bracket else "a number, a name or an operator is missing"
            raise self.fault(problem, (error.offset or len(self.source) + 1) - 1) from None
        except (RecursionError, MemoryError):
            raise self.fault(f"a formula nests at most {MAX_DEPTH} operations deep", 0) from None
        return self.convert(tree.body, 0, 1)

    def fault(self, problem: str, offset: int) -> FormulaError:
        """An error at this offset in `source`, told by its position in what the user typed."""
        positions = []
        for place, letter in enumerate(self.plain):
            positions += [place, place] if letter == "^" else [place]  # ^ became **
        return FormulaError(problem, self.text, positions[offset] if offset < len(positions) else len(self.text))

    def convert(self, tree: ast.expr, depth: int, power: int) -> Node:
        def inner(operand: ast.expr, power: int = power) -> Node:
            return self.convert(operand, depth + 1, power)

        if depth > MAX_DEPTH:
            raise self.fault(f"a formula nests at most {MAX_DEPTH} operations deep", tree.col_offset)
        match tree:
            case ast.Constant():
                return Node("number", value=self.number(tree, power))
            case ast.Name(name):
                name = re.sub(r"^n_(?=[ijk]$)", "n", name)
                if name in SIZES or (len(name) == 1 and name not in "nijk_"):
                    return Node("name", value=name)
                raise self.fault(f"{name} is unknown; the sizes are ni, nj and nk", tree.col_offset)
            case ast.UnaryOp(ast.UAdd(), operand):
                return inner(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return Node("neg", (inner(operand),))
            case ast.BinOp(left, ast.Pow(), right):
                exponent = self.exponent(right, power)
                return Node("^", (inner(left, power * max(abs(exponent), 1)),), exponent)
            case ast.BinOp(left, operation, right) if type(operation) in _OPERATORS:
                return Node(_OPERATORS[type(operation)], (inner(left), inner(right)))
            case ast.Call(ast.Name("abs"), [operand], []):
                return Node("abs", (inner(operand),))
            case ast.Call(ast.Name("min" | "max" as kind), [_, _, *_] as operands, []):
                nodes = [self.convert(operand, depth + len(operands) - 1, power) for operand in operands]
                return reduce(lambda first, second: Node(kind, (first, second)), nodes)
            case ast.Call():
                raise self.fault("the functions are min(a, b), max(a, b) and abs(a)", tree.col_offset)
            case ast.Tuple([first, *_]):
                raise self.fault("write decimals with a point, as 0.5", first.end_col_offset or 0)
        raise self.fault("only + - * / ^, min, max and abs are allowed", tree.col_offset)

    def number(self, tree: ast.Constant, power: int) -> Fraction:
        """From the digits as typed, so that 0.1 is one tenth."""
        typed = self.source[tree.col_offset : tree.end_col_offset]
        if not re.fullmatch(_NUMBER, typed):
            raise self.fault(f"{typed} is not a number", tree.col_offset)
        digits, _, tens = typed.lower().partition("e")
        if len(digits.replace(".", "")) > MAX_DIGITS or abs(int(tens or 0)) > MAX_DIGITS:
            raise self.fault(f"a number has at most {MAX_DIGITS} digits", tree.col_offset)
        self.digits += (len(digits) + abs(int(tens or 0))) * power
        if self.digits > MAX_TOTAL_DIGITS:
            raise self.fault(f"written out, the numbers have over {MAX_TOTAL_DIGITS} digits", tree.col_offset)
        return Fraction(typed)

    def exponent(self, tree: ast.expr, power: int) -> int:
        typed = self.source[tree.col_offset : tree.end_col_offset].replace(" ", "")
        if not re.fullmatch(r"[-+]?\d+", typed) or abs(int(typed)) * power > MAX_EXPONENT:
            problem = f"an exponent is a whole number from -{MAX_EXPONENT} to {MAX_EXPONENT}"
            raise self.fault(problem + (", powers of powers included" if power > 1 else ""), tree.col_offset)
        return int(typed)
