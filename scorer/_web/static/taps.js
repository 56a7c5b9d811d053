// The second half of a double tap must not land on whatever the first half brought under the thumb, nor act twice.
// A control of the class `steady` stays in its place and may be tapped in quick succession, as a tab or a digit may.

const HOLD_MS = 450; // longer than the gap in a double tap, shorter than reading the next question

let holds = 0;

/** Controls that are not steady take no taps until `work` is done and the thumb has had time to lift. */
export async function holdTaps(work) {
  holds += 1;
  document.body.classList.add("holding");
  try {
    return await work;
  } finally {
    setTimeout(() => document.body.classList.toggle("holding", --holds > 0), HOLD_MS);
  }
}

// Any other control may uncover a steady one, so after a tap on it these wait too.
function holdEveryTap() {
  document.body.toggleAttribute("data-tapped", true);
  setTimeout(() => document.body.removeAttribute("data-tapped"), HOLD_MS);
  holdTaps();
}

// The style sheet lets taps fall through the controls. This stops them there, and stops a repeated Enter key.
function onTap(event) {
  const { target, type, detail: taps } = event;
  if (!event.isTrusted || target.closest(".steady")) return;
  if (holds) {
    event.stopPropagation();
    event.preventDefault();
  } else if (type === "click" && taps > 0 && (target.closest("button, a, .targets") || target.matches("dialog"))) {
    holdEveryTap();
  }
}

for (const type of ["mousedown", "click"]) document.addEventListener(type, onTap, true); // the first moves the focus
