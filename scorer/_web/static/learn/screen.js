// Learning a sheet: choose the game, give a blank page, confirm its values, name each area, check the result.

import { h } from "../dom.js";
import { chooseFile, choosePhotos } from "../files.js";
import { iconButton } from "../icons.js";
import { shared } from "../link.js";
import { banner, noticesView } from "../notices.js";
import { button, card, empty, radios } from "../parts.js";
import { picture } from "../pictures.js";
import { tr, tr_n } from "../words.js";
import { pinchable, zoomButtons } from "../zoom.js";
import { Lesson } from "./lesson.js";
import { edgeSliders, outlineView } from "./outline.js";
import { valuesView } from "./values.js";

const STEPS = { game: gameStep, blank: blankStep, values: valuesStep, area: areaStep, check: checkStep };

export function learnScreen() {
  const lesson = new Lesson();
  lesson.start();
  return {
    view: () => view(lesson),
    takeFiles: ([file]) => lesson.step === "blank" && lesson.takeBlank(file),
    leave: () => lesson.leave(),
  };
}

function view(lesson) {
  const title = tr("Learn a sheet");
  document.title = `${title} · Scorer`;
  const { prompt, main, actions } = lesson.games ? STEPS[lesson.step](lesson) : { main: h("main") };
  const working = lesson.working && h("div.grow", null, banner({ text: tr("Looking at the page…"), progress: true }));
  return h(
    "div.screen",
    { key: "learn" },
    h(
      "header",
      null,
      h(
        "div.bar",
        null,
        iconButton("back", tr("Back"), () => lesson.back()),
        h("h1.grow", null, title),
      ),
      h("div.prompt", { "aria-live": "polite" }, prompt),
    ),
    main,
    h("footer", null, noticesView(), h("div.dock.spaced", null, working || actions)),
  );
}

function onward(label, onclick, disabled = false) {
  return h("button.primary.grow", { onclick, disabled }, label);
}

function gameStep(lesson) {
  const set = (name) => (value) => {
    lesson[name] = value;
    lesson.changed();
  };
  const games = Object.entries(lesson.games).map(([name, { title }]) => [name, title]);
  const { setup } = lesson.games[lesson.game];
  const offers = { id: "offers", value: lesson.offers, oninput: ({ target }) => set("offers")(target.value) };
  return {
    main: h(
      "main.page",
      { key: "game" },
      radios("game", tr("Which game is the sheet for?"), games, lesson.game, set("game")),
      setup === "offers" &&
        card(
          tr("Offers"),
          h(
            "div.field",
            null,
            h("label", { for: "offers" }, tr("The offers on the sheet, if it has any")),
            h("input", { ...offers, placeholder: "A:IO B:LT A:IS B:LO A:ST B:IL A:OT B:LS" }),
          ),
        ),
      setup === "edition" &&
        card(
          tr("Edition"),
          h(
            "p.quiet",
            null,
            lesson.edition?.name ??
              tr("You check the map, the costs and the stars beside each page. An edition file fills them in for you."),
          ),
          button("plus", tr("Add an edition file"), () => chooseFile((file) => lesson.takeEdition(file))),
        ),
    ),
    actions: [
      lesson.pages.some(({ outline }) => outline) && h("button", { onclick: () => lesson.restart() }, tr("Start again")),
      onward(tr("Next"), () => lesson.plan()),
    ],
  };
}

function blankStep(lesson) {
  const { outline, title } = lesson.page;
  const prompt = h("h2", null, tr("Show me {sheet}, blank", { sheet: title }));
  if (!outline) {
    // Only a computer's referee opens PDFs.
    const how = shared
      ? tr("Its PDF is best. A scan or a straight photo of the whole page will do.")
      : tr("Take a straight photo of the whole page, flat and in even light. A screenshot of it will do too.");
    return {
      main: h("main.page", { key: "none" }, empty("sheet", prompt.textContent, how)),
      actions: button("picture", tr("Choose the blank page"), choosePhotos, { class: ["primary", "grow"] }),
    };
  }
  const { blank, index, count } = outline;
  const turn = (label, to) =>
    h("button.plain", { disabled: to < 0 || to >= count, onclick: () => lesson.turnTo(to) }, label);
  const pager = [
    turn(tr("Previous page"), index - 1),
    h("span", null, `${index + 1} / ${count}`),
    turn(tr("Next page"), index + 1),
  ];
  return {
    prompt,
    main: viewer(
      lesson,
      "blank",
      image(picture("learn_preview", { blank, index }), tr("The blank page")),
      count > 1 && pager,
    ),
    actions: [
      h("button", { onclick: choosePhotos }, tr("Another file")),
      onward(tr("Use this page"), () => lesson.usePage()),
    ],
  };
}

function valuesStep(lesson) {
  const { blank, index } = lesson.page.outline;
  const page = image(picture("learn_preview", { blank, index }), tr("The blank page"));
  return {
    prompt: [
      h("h2", null, tr("Does your sheet print these values?")),
      h("p.quiet", null, tr("They decide who wins. Change each one that differs.")),
    ],
    main: viewer(lesson, `values ${lesson.at.page}`, page, null, valuesView(lesson)),
    actions: [onward(tr("They are right"), () => lesson.outline()), zoomButtons(lesson)],
  };
}

function areaStep(lesson) {
  const { area, page, at, wrong, hasMissed } = lesson;
  const { areas } = page.outline;
  const isFramed = area.id in areas;
  const isComplete = page.areas.every(({ id, optional }) => optional || id in areas);
  const hint = hasMissed ? "missed" : isFramed ? "framed" : "open";
  const hints = {
    open: tr_n("Tap its box, or drag a frame around it.", "Tap one of its {n} boxes, or drag a frame around them.", area.boxes),
    framed: tr("Is this the one? If not, tap another group, or drag the frame."),
    missed: tr("No group with that many boxes was found there. Drag a frame around them."),
  };
  const options = page.areas.map(({ id, name }, index) => h("option", { value: index }, id in areas ? `✓ ${name}` : name));
  const oninput = ({ target }) => lesson.turnToArea(Number(target.value));
  return {
    prompt: [
      h("select.areas.steady", { "aria-label": tr("Area"), value: String(at.area), oninput }, options),
      inOnePlace(
        "h2",
        page.areas.map(({ name }) => name),
        at.area,
      ),
      wrong
        ? banner({ text: wrong.text, bad: true })
        : inOnePlace("p.quiet", Object.values(hints), Object.keys(hints).indexOf(hint)),
    ],
    main: viewer(lesson, `area ${at.page}`, outlineView(lesson), [
      edgeSliders(lesson),
      h("span.grow"),
      zoomButtons(lesson),
    ]),
    actions: [
      area.optional && h("button", { onclick: () => lesson.skip() }, tr("Skip")),
      area.optional && isFramed && isComplete && !wrong && h("button", { onclick: () => lesson.next() }, tr("Next")),
      isComplete && !wrong
        ? onward(tr("This page is done"), () => lesson.nextPage())
        : onward(tr("Next"), () => lesson.next(), !isFramed),
    ],
  };
}

/** All the texts take their room all the time, or else the page would move under the finger as one follows another. */
function inOnePlace(selector, texts, shown) {
  return h(
    "div.hints",
    null,
    texts.map((text, index) => h(selector, { class: index !== shown && "unseen" }, text)),
  );
}

function checkStep(lesson) {
  const name = {
    id: "kit-name",
    value: lesson.name,
    maxlength: 60,
    oninput: ({ target }) => {
      lesson.name = target.value;
      lesson.changed();
    },
  };
  const field = h("div.field.grow", null, h("label", { for: "kit-name" }, tr("Name of this sheet")), h("input", name));
  const found = image(
    picture("learn_check", { draft: lesson.drafts.check }),
    tr("The page, with every box that was found"),
  );
  return {
    prompt: [
      h("h2", null, tr("Is every box marked, and rightly named?")),
      h("p.quiet", null, tr("If not, go back and choose that area again.")),
    ],
    main: viewer(lesson, "check", found, [field, zoomButtons(lesson)]),
    actions: onward(tr("Keep this sheet"), () => lesson.keep()),
  };
}

function image(src, alt) {
  return src ? h("img", { src, alt, draggable: "false" }) : h("div.empty", null, h("span.spinner"));
}

function viewer(lesson, key, content, tools, below = null) {
  const stage = {
    tabindex: 0,
    role: "group",
    "aria-label": tr("The blank page"),
    made: (node) => pinchable(node, lesson),
  };
  return h(
    "main.viewer",
    { key },
    h("div.stage", stage, h("div.sheet.blank", { style: `--zoom: ${lesson.zoom}` }, content)),
    tools && h("div.tools.steady", null, tools),
    below,
  );
}
