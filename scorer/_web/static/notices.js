// Banners, and those of them that stand above the tabs.

import { h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { redraw, screen } from "./screen.js";
import { tr } from "./words.js";

const notices = new Map();

/**
 * `content` is as for `banner`, with one `action` or several `actions`. The same id replaces a banner, and null removes
 * it. It goes with the screen that is open, unless it `stays`; then it cannot be dismissed while it offers a remedy.
 */
export function notice(id, content) {
  if (content) notices.set(id, { ...content, screen });
  else if (!notices.delete(id)) return;
  redraw();
}

export function noticesView() {
  for (const [id, content] of notices) {
    content.screen ??= screen; // it came before the first screen
    if (!content.stays && content.screen !== screen) notices.delete(id);
  }
  const shown = [...notices].filter(([id, { text }]) => id !== "failure" || text !== notices.get("unsent")?.text);
  const banners = shown.map(([id, { action, actions = action ? [action] : [], ...content }]) => {
    const needsRemedy = content.stays && content.bad && actions.length > 0;
    return banner({ ...content, actions, dismiss: needsRemedy ? null : () => notice(id, null) });
  });
  return h("div.notices", { role: "status", tabindex: banners.length > 0 ? 0 : null }, banners);
}

/** A `progress` of true is work whose length is unknown. */
export function banner({ title, text, progress, bad, good, actions = [], dismiss, cancel }) {
  const working = progress != null;
  return h(
    "div.banner",
    { class: [bad && "bad", good && "good"] },
    working ? h("span.spinner") : icon(bad ? "alert" : good ? "check" : "info"),
    h(
      "div.grow",
      null,
      title && h("strong", null, title),
      text && h("p", null, text),
      typeof progress === "number" && h("progress", { value: progress, "aria-label": title ?? text }),
      actions.length > 0 &&
        h(
          "div.actions",
          null,
          actions.map(({ label, run }) => h("button", { onclick: run }, label)),
        ),
    ),
    dismiss && !working && iconButton("close", tr("Dismiss"), dismiss),
    cancel && iconButton("close", tr("Cancel"), cancel),
  );
}
