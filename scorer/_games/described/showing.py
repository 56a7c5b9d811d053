"""A card's count laid out for people, and where a wrong sum went wrong."""

import ast
from collections.abc import Iterator, Sequence

from scorer._games.described.column import Column, place_of
from scorer._games.described.description import Description
from scorer._games.described.expressions import points_of, value_of
from scorer._games.described.wording import box_words, label_of
from scorer._games.explanation import Explanation, Overlay, Slip, Spot, Table, Term
from scorer._games.written import TOTAL
from scorer._model.field import LETTERS, FieldId
from scorer._model.words import listed, tr, who

_SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×"}


def explain(description: Description, columns: Sequence[Column]) -> Explanation:
    counted = [column for column in columns if column.total is not None]
    legend = tr("A sum, as it is counted")
    return Explanation(
        terms={column.player: list(_terms(column)) for column in counted},
        overlays=[
            Overlay("area", legend, [column.box(key)], str(points), LETTERS.index(column.player) + 1)
            for column in columns
            for key, points in column.sums().items()
        ],
        slips={column.player: list(_box_slips(column, TOTAL, as_written=False)) for column in counted},
        tables=[_table(description, columns)] if columns else [],
        causes={(c.player, place_of(key)): causes(c, key) for c in columns for key in c.wrong},
    )


def _addends(node: ast.expr, sign: int = 1) -> list[tuple[int, ast.expr]]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        return _addends(node.left, sign) + _addends(node.right, sign if isinstance(node.op, ast.Add) else -sign)
    return [(sign, node)]


def _terms(column: Column) -> Iterator[Term]:
    """What the total adds up, each by the labels of the fields and sums in it."""
    description = column.description
    addends = _addends(description.expressions[TOTAL].tree)
    if not all(isinstance(value_of(node, column.values), int) for _, node in addends):  # halves can make a whole
        addends = [(1, description.expressions[TOTAL].tree)]
    for sign, node in addends:
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        label = listed([label_of(description, key) for key in column.values if key in names]) or tr("To start with")
        points = points_of(node, column.values)
        is_sum = isinstance(node, ast.Name) and node.id in description.sums
        working = _working(description.expressions[names.pop()].tree if is_sum else node, column)
        working = "" if working == _signed(points) else working
        yield Term(label, sign * points, f"−({working})" if working and sign < 0 else working, {})


def _working(node: ast.expr, column: Column, bracketed: bool = False) -> str:
    """Its adding and multiplying, with the player's numbers. Any other part stands as its value."""
    match node:
        case ast.Call(ast.Name("sum"), [items], []) if isinstance(value_of(node, column.values), int):
            numbers = list(value_of(items, column.values))
            while len(numbers) > 1 and not numbers[-1]:  # the rounds that were not played
                numbers.pop()
            text = " + ".join(map(_signed, numbers)).replace("+ −", "− ") or "0"
            return f"({text})" if bracketed and len(numbers) > 1 else text
        case ast.BinOp(left, operator, right) if type(operator) in _SIGNS and _are_numbers(column, left, right):
            is_product = isinstance(operator, ast.Mult)
            first, second = _working(left, column, is_product), _working(right, column, type(operator) is not ast.Add)
            text = f"{first} {_SIGNS[type(operator)]} {second}".replace("+ −", "− ")
            return f"({text})" if bracketed and not is_product else text
    return _signed(value_of(node, column.values))


def _are_numbers(column: Column, *nodes: ast.expr) -> bool:
    return all(isinstance(value_of(node, column.values), int | float) for node in nodes)


def _signed(number: float) -> str:
    return f"{number:.10g}".replace("-", "−")


def _table(description: Description, columns: Sequence[Column]) -> Table:
    rows = []
    for key in description.fields:
        for own in zip(*(column.ids[key] for column in columns)):
            marks = (column.marks.get(box, "") for column, box in zip(columns, own))
            rows.append([box_words(description, own[0]), *("" if mark == "spent" else mark for mark in marks)])
    rows += [[label_of(description, key), *(str(c.values.get(key, "")) for c in columns)] for key in description.sums]
    return Table(tr("The card"), ["", *(who(column.player) for column in columns)], rows)


def causes(column: Column, key: str) -> list[Slip]:
    """The single slips that give just what the player wrote for a sum."""
    description, own = column.description, column.written[key]
    gap = own - column.sums()[key]
    used = description.sources(description.expressions[key])
    if (own_way := column.sums(as_written=True).get(key)) == own:
        spots = [_spot(column, column.box(earlier)) for earlier in column.wrong if earlier in used]
        return [Slip(gap, tr("An earlier sum was wrong, and the rest was added rightly."), spots)]
    fitting = (slip for slip in _box_slips(column, key, as_written=True) if own_way == own - slip.change)
    return [slip._replace(change=gap) for slip in fitting]


def _box_slips(column: Column, key: str, as_written: bool) -> Iterator[Slip]:
    """What the sum comes to when one box, or one earlier sum, is left out or counted twice."""
    right, expression = column.sums(as_written=as_written), column.description.expressions[key]
    ways = {0: tr("A box was left out."), 2: tr("A box was counted twice."), -1: tr("A minus was missed.")}
    for box in (box for box in column.boxes_in(expression) if column.numbers[box]):
        for factor, what in ways.items():
            if factor >= 0 or column.numbers[box] < 0:
                slipped = column.sums({box: factor * column.numbers[box]}, as_written)
                if key in slipped and key in right:
                    yield Slip(slipped[key] - right[key], what, [_spot(column, box)])
    for sign, node in _addends(expression.tree):
        if isinstance(node, ast.Name) and node.id in right:
            points = column.written.get(node.id, right[node.id]) if as_written else right[node.id]
            yield Slip(-sign * points, tr("An earlier sum was left out."), [_spot(column, column.box(node.id))])


def _spot(column: Column, box: FieldId) -> Spot:
    return Spot(box_words(column.description, box), [box])
