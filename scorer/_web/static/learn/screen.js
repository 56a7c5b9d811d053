// Learning a sheet: choose the game, give a blank page, confirm its values, outline each area, check the result.

import { h } from "../dom.js";
import { chooseFile, choosePhotos } from "../files.js";
import { iconButton } from "../icons.js";
import { banner, noticesView } from "../notices.js";
import { button, card, empty, radios } from "../parts.js";
import { picture } from "../pictures.js";
import { redraw } from "../screen.js";
import { tr, tr_n } from "../words.js";
import { pinchable, zoomButtons } from "../zoom.js";
import { Lesson } from "./lesson.js";
import { edgeSliders, outlineView } from "./outline.js";
import { valuesView } from "./values.js";

const STEPS = { game: gameStep, blank: blankStep, values: valuesStep, area: areaStep, check: checkStep };

export function learnScreen() {
  const lesson = new Lesson();
  lesson.start();
  return { view: () => view(lesson), takeFiles: ([file]) => lesson.step === "blank" && lesson.takeBlank(file) };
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
    redraw();
  };
  const games = Object.entries(lesson.games).map(([name, { title }]) => [name, title]);
  const { setup } = lesson.games[lesson.game];
  const offers = { id: "offers", value: lesson.offers, oninput: ({ target }) => (lesson.offers = target.value) };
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
          button("plus", tr("Add an edition file"), () => chooseFile(set("edition"))),
        ),
    ),
    actions: onward(tr("Next"), () => lesson.plan()),
  };
}

function blankStep(lesson) {
  const { outline, title } = lesson.page;
  const prompt = h("h2", null, tr("Show me {sheet}, blank", { sheet: title }));
  if (!outline) {
    const how = tr("Its PDF is best. A scan or a straight photo of the whole page will do.");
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
  const { area, page, at, wrong } = lesson;
  const drawn = page.outline.areas[area.id];
  const skip = () => {
    delete page.outline.areas[area.id];
    lesson.next();
  };
  // Both hints take their room all the time, or else the page would move under the finger as a frame appears.
  const hints = [
    [drawn, tr("Does the frame hold all its boxes? If not, drag a corner, or draw it again.")],
    [!drawn, tr_n("Drag a frame around its box.", "Drag a frame around its {n} boxes.", area.boxes)],
  ].map(([isShown, text]) => h("p.quiet", { class: !isShown && "unseen" }, text));
  const restIsOptional = page.areas.slice(at.area).every(({ optional }) => optional);
  return {
    prompt: [
      h("p.eyebrow", null, tr("Area {n} of {all}", { n: at.area + 1, all: page.areas.length })),
      h("h2", null, area.name),
      wrong ? banner({ text: wrong.text, bad: true }) : h("div.hints", null, hints),
      h("small", null, tr("Two fingers move the page and zoom it.")),
    ],
    main: viewer(lesson, `area ${at.page}`, outlineView(lesson), [
      edgeSliders(lesson),
      h("span.grow"),
      zoomButtons(lesson),
    ]),
    actions: [
      area.optional && h("button", { onclick: skip }, tr("Skip")),
      restIsOptional && !drawn
        ? onward(tr("Skip the rest"), () => lesson.nextPage())
        : onward(tr("Next"), () => lesson.next(), !drawn),
    ],
  };
}

function checkStep(lesson) {
  const name = {
    id: "kit-name",
    value: lesson.name,
    maxlength: 60,
    oninput: ({ target }) => (lesson.name = target.value),
  };
  const field = h("div.field.grow", null, h("label", { for: "kit-name" }, tr("Name of this sheet")), h("input", name));
  const found = image(
    picture("learn_check", { draft: lesson.drafts.check }),
    tr("The page, with every box that was found"),
  );
  return {
    prompt: [
      h("h2", null, tr("Is every box marked?")),
      h("p.quiet", null, tr("If not, go back and draw its frame again.")),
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
