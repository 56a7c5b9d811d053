// A match with nothing in it yet.

import { h } from "../dom.js";
import { tr } from "../words.js";

export function welcomeView({ uploads }) {
  const steps = [
    tr("Lay the sheets flat, side by side or one at a time."),
    tr("Photograph them from above, with every corner in view."),
    tr("Answer any question, and read the ruling."),
  ];
  return h(
    "section.welcome",
    { class: uploads.working && "working" },
    h("img", { src: "welcome.svg", alt: "", width: 240, height: 170 }),
    h("h2", null, tr("Who won?")),
    h(
      "ol",
      null,
      steps.map((step) => h("li", null, step)),
    ),
    h("a", { href: "#/sheets" }, tr("No sheets yet? Print some")),
  );
}
