"""The expressions of a game file. They are a stranger's data: they reach only numbers, and their work is bounded."""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, TypeAlias

import simpleeval

from scorer._model.words import aside, listed, tr

Values: TypeAlias = Mapping[str, int | list[int]]  # one player's fields and sums, by their keys

MOST_LENGTH = 1000  # characters
MOST_DEPTH = 100
MOST_STEPS = 2000  # each part of an expression is one, and so is each item of a list that it makes
LARGEST = 10**9
_MOST_POWER = 64
_FUNCTIONS = {function.__name__: function for function in (sum, min, max, len, abs, any, all, sorted)}
_PARTS = (
    *(ast.Constant, ast.Name, ast.Load, ast.List, ast.Tuple, ast.Subscript, ast.Slice, ast.Call, ast.keyword),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.UnaryOp, ast.UAdd, ast.USub),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
    *(ast.BoolOp, ast.And, ast.Or, ast.Not, ast.IfExp),
)


class UnworkableError(ValueError):
    """An expression has no value for these numbers. `is_certain` says that it would have none for others either."""

    def __init__(self, cause: str, is_certain: bool = False) -> None:
        super().__init__(cause)
        self.is_certain = is_certain


class Expression:
    def __init__(self, text: str, known: Collection[str]) -> None:
        """Raises ValueError with the cause, unless it is made of the allowed parts and the `known` names."""
        if len(text) > MOST_LENGTH:
            raise ValueError(tr("it is over the limit of {most} characters", most=MOST_LENGTH))
        try:
            self.tree = ast.parse(" ".join(text.split()), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise ValueError(tr("it is no expression, such as sum(hole) + 2 * water")) from None
        self.names = set(_names(self.tree, MOST_DEPTH))
        if unknown := sorted(self.names - set(known)):
            cause = tr("{name} is no field and no earlier sum", name=unknown[0])
            close = get_close_matches(unknown[0], known, 1)
            raise ValueError(tr("{cause}, but {other} is", cause=cause, other=close[0]) if close else cause)

    def check(self, samples: Sequence[Values]) -> None:
        """Raises UnworkableError for a part that can never be worked out, also in a branch that few cards take."""
        for part in (self.tree, *_branches(self.tree)):
            errors = []
            for values in samples:
                try:
                    value_of(part, values)
                except UnworkableError as error:
                    errors.append(error)
            if len(errors) == len(samples) and (part is self.tree or errors[0].is_certain):
                raise errors[0]


def _names(node: ast.AST, depth: int) -> Iterator[str]:
    if not depth:
        raise ValueError(tr("it is nested more than {most} deep", most=MOST_DEPTH))
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Call(ast.Name(function)) if function in _FUNCTIONS:
            children.remove(node.func)
        case ast.Call():
            raise ValueError(tr("the only functions are {functions}", functions=listed(list(_FUNCTIONS))))
        case ast.Name(name):
            yield name
        case ast.Constant(value) if not isinstance(value, int | float):
            raise ValueError(tr("{part} is no number", part=ast.unparse(node)))
        case _ if not isinstance(node, _PARTS):
            raise ValueError(tr("it may have only arithmetic, comparisons, and, or, not, if–else, lists and indexing"))
    for child in children:
        yield from _names(child, depth - 1)


def _branches(tree: ast.expr) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        match node:
            case ast.IfExp(_, body, otherwise):
                yield from (body, otherwise)
            case ast.BoolOp(_, [_, *others]) | ast.Compare(_, _, [_, *others]):
                yield from others


def _power(base: float, exponent: float) -> Any:
    if abs(exponent) > _MOST_POWER:
        raise OverflowError
    return base**exponent


class _Evaluator(simpleeval.EvalWithCompoundTypes):
    def __init__(self, values: Values) -> None:
        super().__init__(simpleeval.DEFAULT_OPERATORS | {ast.Pow: _power}, dict(_FUNCTIONS), values)
        self.steps = 0

    def _eval(self, node: ast.AST) -> Any:
        try:
            result = super()._eval(node)
        except (IndexError, ZeroDivisionError) as error:
            operand = node.slice if isinstance(node, ast.Subscript) else getattr(node, "right", node)
            is_fixed = not any(isinstance(part, ast.Name) for part in ast.walk(operand))
            if isinstance(error, IndexError):
                cause = tr("{part} is past the end of its list, whose first item is number 0", part=ast.unparse(node))
            else:
                cause = tr("{part} divides by zero", part=ast.unparse(node))
            raise UnworkableError(cause, is_fixed) from None
        self._spend(0 if isinstance(node, ast.Name) else result)
        return result

    def _spend(self, result: Any) -> None:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise simpleeval.IterableTooLong
        if isinstance(result, list | tuple):
            for item in result:
                self._spend(item)
        elif isinstance(result, int | float) and not abs(result) <= LARGEST:
            raise OverflowError


def value_of(part: ast.expr, values: Values) -> Any:
    """Raises UnworkableError."""
    try:
        return _Evaluator(values).eval("", part)
    except UnworkableError:
        raise
    except OverflowError:
        raise UnworkableError(tr("it makes a number over the limit of {most}", most=LARGEST)) from None
    except simpleeval.IterableTooLong:
        raise UnworkableError(tr("it takes more than the limit of {most} steps", most=MOST_STEPS), True) from None
    except (TypeError, ValueError) as error:
        cause = tr("it has a list where a number belongs, or the reverse") + aside(error)
        raise UnworkableError(cause, isinstance(error, TypeError)) from None


def points_of(part: ast.expr, values: Values) -> int:
    """Raises UnworkableError unless the value is a whole number."""
    value = value_of(part, values)
    if isinstance(value, list | tuple):
        raise UnworkableError(tr("it gives a list, and not one number: add the list up with sum()"), True)
    with suppress(TypeError):  # the root of a negative number
        if value == int(value):
            return int(value)
    raise UnworkableError(tr("it can give a fraction: divide with //, which rounds down"), True)
