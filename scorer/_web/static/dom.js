// Builds elements, and brings the page up to date with them. Text is never parsed as HTML.

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "image", "text"]);
const LIVE_PROPERTIES = ["value", "checked"];

/** `h("button.primary", {onclick}, "Text")`. `made` is called with the new element, and `key` tells unlike ones apart. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { made, class: more, ...rest } = properties ?? {};
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  node.classList.add(...[...classes, more].flat().filter(Boolean));
  node.append(...children.flat(Infinity).map(asChild));
  node.given = {};
  for (const [name, value] of Object.entries(rest)) {
    if (name.startsWith("on")) {
      // A handler that returned false would cancel its event, as `test && act()` does for every other key.
      node[name] = node.given[name] = (event) => void value?.(event);
    } else if (name === "key" || LIVE_PROPERTIES.includes(name)) {
      node[name] = node.given[name] = value;
    } else if (name.startsWith("aria-") && value != null) {
      node.setAttribute(name, value);
    } else if (value != null && value !== false) {
      node.setAttribute(name, value === true ? "" : value);
    }
  }
  made?.(node);
  return node;
}

// What is left out holds its place, so that its siblings keep theirs.
function asChild(child) {
  return child == null || child === false || child === "" ? document.createComment("") : child;
}

/** Changes only what differs, so that focus, scrolling and loaded pictures stay. */
export function draw(parent, children) {
  const old = [...parent.childNodes];
  children.forEach((child, index) => (old[index] ? update(old[index], child) : parent.append(child)));
  old.slice(children.length).forEach((child) => child.remove());
}

function update(node, wanted) {
  if (node.nodeName !== wanted.nodeName || node.key !== wanted.key) {
    node.replaceWith(wanted);
  } else if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
  } else {
    updateAttributes(node, wanted);
    draw(node, [...wanted.childNodes]);
    for (const name of Object.keys({ ...node.given, ...wanted.given })) {
      if (node[name] !== wanted.given[name]) node[name] = wanted.given[name];
    }
    node.given = wanted.given;
  }
}

function updateAttributes(node, wanted) {
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") node.removeAttribute(name); // the reader opens a <details>
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}
