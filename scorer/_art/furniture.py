"""The parts that the pages of every kit share: titles, panels, writing lines and the foot of a sheet."""

from scorer._art.figures import circle, line, outline, rectangle, rounded
from scorer._art.palette import FAINT, GOLD, HOUSE, INK, PLAYER, SOFT, Theme
from scorer._model.field import LETTERS, FieldId, Kind
from scorer._model.page import FRAMES, WHITE, Colour, Page, Path, Prose, QrCode, Rect, Rule, Shape, Text
from scorer._model.words import tr

FRAME = FRAMES[2]
_CAP_HEIGHT = 0.243  # millimetres for each point of a font's size
_LETTER_WIDTH = 0.19  # the same, for an average bold letter


def centred(
    x: float, y: float, text: str, size: float, colour: Colour = INK, bold: bool = True, room: float | None = None
) -> Text:
    """Capitals or digits whose middle is at x, y."""
    return Text(x, y + size * _CAP_HEIGHT / 2, text, size, bold, "centre", colour, room)


def disc(x: float, y: float, radius: float, text: str, colour: Colour) -> list[Shape]:
    return [circle(x, y, radius, colour, None), centred(x, y, text, radius * 4.2, WHITE)]


def badge(player: str, x: float, y: float, radius: float) -> list[Shape]:
    """A is round, B is square, and so on in turn, so neighbours differ at a glance without colour too."""
    corner = radius / 3 if LETTERS.index(player) % 2 else radius
    plate = rounded((x - radius, y - radius, 2 * radius, 2 * radius), corner, PLAYER[player], None)
    return [plate, centred(x, y, player, radius * 4.4, WHITE)]


def tab(x: float, y: float, width: float, title: str, colour: Colour, size: float = 11) -> list[Shape]:
    """A heading on a coloured plate whose top left corner is at x, y."""
    height = size * 0.6
    plate = rounded((x, y, width, height), height / 2, colour, None)
    return [plate, centred(x + width / 2, y + height / 2, title, size, WHITE, room=width - height / 2)]


def card(rect: Rect, theme: Theme) -> Path:
    """A tinted ground for words and pictures."""
    return rounded(rect, 3, theme.tint, None)


def facts(y: float, theme: Theme, players: str, length: str, needs: str) -> list[Shape]:
    """The strip under the title of a rules page: who plays, for how long and with what. Each may be empty."""
    x, shapes = 1.7, list[Shape]([rounded((0, y, FRAME.width, 10), 5, theme.tint, None)])
    for words in filter(None, (players, length)):
        width = 6 + len(words) * 11 * _LETTER_WIDTH
        shapes += tab(x, y + 1.7, width, words, theme.strong)
        x += width + 1.8
    return [*shapes, Text(x + 1.7, y + 6.1, needs, 9, colour=INK, room=FRAME.width - x - 5.7)]


def goal_line(rect: Rect, goal: Rule, size: float) -> Prose:
    first, *others = goal.paragraphs
    return Prose(rect, [f"<b>{goal.title}:</b> {first}", *others], size, colour=INK, middle=True)


def step(rect: Rect, number: int, rule: Rule, theme: Theme, size: float) -> list[Shape]:
    """A numbered part of the rules."""
    return [*disc(rect[0] + 3.2, rect[1] + 3.2, 3.2, str(number), theme.strong), *section(rect, rule, theme, size)]


def section(rect: Rect, rule: Rule, theme: Theme, size: float) -> list[Shape]:
    """A part of the rules, with room for a number or an icon at its top left."""
    x, y, width, height = rect
    return [
        Text(x + 8.5, y + 4.6, rule.title, 12, True, colour=theme.strong, room=width - 8.5),
        Prose((x + 8.5, y + 6.2, width - 8.5, height - 6.2), rule.paragraphs, size, colour=INK),
    ]


def house(rule: str) -> str:
    """Prose that the game's public rules leave open."""
    label = tr("House rule:").replace(" ", "&nbsp;")
    return f'<font color="#{HOUSE:06X}"><b>{label}</b> {rule}</font>'


def foul_rule(cost: str) -> Rule:
    """What a foul costs is a house rule in every game."""
    return Rule(tr("What a foul costs"), [house(cost)])


def foul_card(rect: Rect, foul: Rule, size: float) -> list[Shape]:
    x, y, width, height = rect
    words = " ".join((f"<b>{foul.title}.</b>", *foul.paragraphs))
    return [
        rounded((x + 0.2, y, width - 0.4, height), 3, stroke=HOUSE, width=0.35),
        *disc(x + 5.7, y + height / 2, 3.2, "!", HOUSE),
        Prose((x + 11, y + 1, width - 13, height - 2), [words], size, middle=True),
    ]


def framed_field(page: Page, field: FieldId, kind: Kind, rect: Rect, width: float = 0.35) -> None:
    page.add(rectangle(rect, stroke=INK, width=width))
    page.field(field, kind, rect)


def count_boxes(page: Page, count: str, x: float, y: float, size: float, captions: bool = True) -> None:
    """The tens and the ones of a player's own count, such as `A.total`."""
    for i in range(2):
        framed_field(page, f"{count}.{i + 1}", Kind.DIGIT, (x + i * size, y, size, size))
    if captions:
        page.decorate(*place_values(x, y + size + 4.2, size))


def place_values(x: float, y: float, size: float) -> list[Text]:
    """The captions of two count boxes, on the baseline `y`."""
    captions = enumerate((tr("tens"), tr("ones")))
    return [Text(x + (i + 0.5) * size, y, caption, 6.5, align="centre", colour=SOFT) for i, caption in captions]


def writing_line(page: Page, field: FieldId, caption: str, rect: Rect) -> None:
    """The line runs above the bottom of the field, which leaves room for the tails of letters."""
    x, y, width, height = rect
    base = y + height - 2
    page.field(field, Kind.TEXT, rect)
    page.add(line(x + 0.2, base, x + width - 0.2, base, 0.25, SOFT))
    page.decorate(Text(x, y + height + 1.8, caption, 7, colour=SOFT, room=width))


def foot(page: Page, theme: Theme, photograph: str, credit: str) -> None:
    """Between the lower fiducials of a sheet, clear of its tag. `photograph` says what to take a photo of."""

    def advice(link: str | None) -> list[Shape]:
        if link is None:
            return [
                Prose((54, 238.6, 113, 7.5), [_by_command(photograph, " ")], 7.4, colour=INK),
                Prose((54, 246.8, 113, 6), [credit], 6.2, colour=SOFT),
            ]
        return [
            Prose((54, 237.6, 94, 6.4), [_by_link(photograph, " ")], 7.2, colour=INK),
            Text(54, 246.5, link, 7.6, True, colour=theme.strong, room=94),
            Prose((54, 247.8, 94, 5.2), [credit], 5.6, colour=SOFT),
            QrCode((151.3, 238.3), 14.7, link),
        ]

    page.advice = advice
    page.tag_fillers += phone(40, 239.3, 13.4, theme)


def scoring_card(page: Page, y: float, theme: Theme, photograph: str, credit: str) -> None:
    """The end of a rules page, 27 mm high."""

    def advice(link: str | None) -> list[Shape]:
        width = FRAME.width if link is None else FRAME.width - 29
        shapes: list[Shape] = [card((0, y, width, 18), theme), *phone(3, y + 2, 14, theme)]
        shapes.append(Prose((0, y + 20, width, 7), [credit], 7.2, colour=SOFT))
        if link is None:
            return [*shapes, Prose((20, y, 161, 18), [_by_command(photograph, "<br/>")], 9.6, colour=INK, middle=True)]
        return [
            *shapes,
            Prose((20, y + 1, width - 23, 10.5), [_by_link(photograph, "<br/>")], 9.2, colour=INK, middle=True),
            Text(20, y + 15, link, 10.5, True, colour=theme.strong, room=width - 23),
            QrCode((FRAME.width - 25, y + 2), 25, link),
        ]

    page.advice = advice


def _by_command(photograph: str, gap: str) -> str:
    return gap.join(
        (
            tr(
                "<b>Get it scored:</b> photograph {sheets} from above, with all the black squares in view.",
                sheets=photograph,
            ),
            tr("Run&nbsp;<b>scorer score photo.jpg</b>, or run <b>scorer serve</b> and add the photo on its page."),
        )
    )


def _by_link(photograph: str, gap: str) -> str:
    return gap.join(
        (
            tr("<b>Get it scored:</b> scan the code with a phone, or open the address below."),
            tr("Then photograph {sheets} from above, with all the black squares in view.", sheets=photograph),
        )
    )


def phone(x: float, y: float, size: float, theme: Theme) -> list[Path]:
    """A phone that has ticked a sheet, in a square of `size`."""
    unit = size / 10
    return [
        rounded((x + 2 * unit, y, 6 * unit, size), unit, theme.strong, None),
        rounded((x + 2.6 * unit, y + unit, 4.8 * unit, 7.6 * unit), unit / 3, WHITE, None),
        circle(x + 5 * unit, y + 4.8 * unit, 1.9 * unit, GOLD, None),
        Path(outline("4,4.9 4.8,5.7 6,4", x, y, size), stroke=INK, width=0.4 * unit),
    ]


def cup(x: float, y: float, size: float) -> list[Path]:
    """A trophy, in a square of `size`."""
    handles = ("2.4,1.6 0.5,1.6 ~0.3,4.6 3.2,5", "7.6,1.6 9.5,1.6 ~9.7,4.6 6.8,5")
    bowl = "2.2,0.5 7.8,0.5 ~8,5.6 5.6,6.3 5.6,8 7.2,8.5 7.2,9.6 2.8,9.6 2.8,8.5 4.4,8 4.4,6.3 ~2,5.6 2.2,0.5"
    return [
        *(Path(outline(handle, x, y, size), stroke=INK, width=size * 0.04) for handle in handles),
        Path(outline(bowl, x, y, size), True, GOLD, INK, size * 0.035),
    ]


def divider(x0: float, y0: float, x1: float, y1: float) -> Path:
    return line(x0, y0, x1, y1, 0.2, FAINT)


def match_stamp(page: Page, match: int, run: str) -> list[Shape]:
    """A kit's number, at the top right. On a sheet it stands beside the tag."""
    width = 24
    x = (131 if page.sheet else FRAME.width - 0.3) - width
    return [
        rounded((x, 0.3, width, 8.4), 2, GOLD, INK, 0.35),
        Text(x + width / 2, 6.1, tr("Match {name}", name=match), 13, True, "centre", INK, room=width - 3),
        Text(x + width / 2, 12, tr("print run {run}", run=run), 6.5, align="centre", colour=SOFT),
    ]
