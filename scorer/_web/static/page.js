// The server renders everything. This sends photos and changes, one at a time, and shows what comes back.
const $ = (selector) => document.querySelector(selector);
const { base, mostBytes } = document.body.dataset;
const editor = $("#editor");
let queue = Promise.resolve();
let known = null;

function post(action, body, onProgress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", `${base}/${action}`);
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () => resolve(request);
    request.send(body);
  });
}

function complain(text) {
  const line = document.createElement("p");
  line.textContent = text;
  $("#problems").append(line);
  scrollTo(0, 0);
}

function show(answer, keepTyping = true) {
  if (answer.status !== 200) {
    complain(answer.responseText || "The server does not answer. Check that it still runs, and try again.");
    return;
  }
  const zoomed = [...document.querySelectorAll("figure.zoomed")].map((f) => [f.id, f.lastElementChild.scrollLeft]);
  const typed = [...$("#settings").elements].filter((input) => keepTyping && input.name && input.value !== input.defaultValue);
  $("#match").innerHTML = answer.responseText;
  for (const input of typed) Object.assign($("#settings").elements[input.name] ?? {}, { value: input.value });
  for (const [id, left] of zoomed) zoom(document.getElementById(id), left);
  refresh();
}

function refresh() {
  $("#undo").disabled = !$("[data-can-undo]");
  known = $("#fields") && JSON.parse($("#fields").textContent);
  if (known) $("#find").append(...Object.entries(known.fields).map(([id, [label]]) => new Option(label, id)));
}

function zoom(figure, left = 0) {
  if (!figure) return;
  figure.querySelector("[data-zoom]").textContent = figure.classList.toggle("zoomed") ? "Shrink" : "Enlarge";
  figure.lastElementChild.scrollLeft = left;
}

function send(action, change) {
  queue = queue.then(async () => {
    $("#problems").replaceChildren();
    show(await post(action, change && JSON.stringify(change)), !change?.settings);
  });
}

function progress(text, share) {
  $("#status").hidden = !text;
  $("#status span").textContent = text;
  if (share < 1) $("#status progress").value = share;
  else $("#status progress").removeAttribute("value");
}

async function upload(file, which) {
  if (file.size > mostBytes) {
    complain(`${file.name}: it is over the limit of ${mostBytes / 2 ** 20} MiB. Send a smaller one.`);
    return;
  }
  progress(`Sending ${which}…`, 0);
  const onProgress = (share) => progress(`${share < 1 ? "Sending" : "Reading"} ${which}…`, share);
  const answer = await post(`upload?name=${encodeURIComponent(file.name.toWellFormed?.() ?? file.name)}`, file, onProgress);
  if (answer.status !== 503) return show(answer);
  progress(answer.responseText);
  await new Promise((resolve) => setTimeout(resolve, 2000));
  return upload(file, which);
}

function uploadAll(input) {
  const files = [...input.files];
  input.value = "";
  queue = queue.then(async () => {
    $("#problems").replaceChildren();
    for (const [i, file] of files.entries()) await upload(file, files.length > 1 ? `file ${i + 1} of ${files.length}` : file.name);
    progress("");
    scrollTo(0, 0);
  });
}

function edit(id) {
  const [label, current, menu] = known.fields[id];
  const target = $(`rect[data-field="${id}"]`);
  $("#editor-title").textContent = label;
  editor.querySelector("svg").toggleAttribute("hidden", !target);
  if (target) {
    const { x, y, width, height } = target.getBBox();
    editor.querySelector("svg").setAttribute("viewBox", `${x - 9} ${y - 9} ${width + 18} ${height + 18}`);
    editor.querySelector("use").setAttribute("href", target.ownerSVGElement.querySelector("use").getAttribute("href"));
    for (const [name, value] of Object.entries({ x, y, width, height })) editor.querySelector("rect").setAttribute(name, value);
  }
  const pairs = editor.querySelector("select");
  pairs.dataset.for = id;
  pairs.replaceChildren(new Option("Two numbers…", ""));
  editor.querySelector(".choices").replaceChildren();
  for (const [value, words] of known.choices[menu]) {
    if (value.includes("+")) {
      pairs.append(new Option(words, value, false, value === current));
    } else {
      const button = Object.assign(document.createElement("button"), { value, textContent: words });
      button.dataset.fix = id;
      button.setAttribute("aria-pressed", value === current);
      editor.querySelector(".choices").append(button);
    }
  }
  pairs.hidden = pairs.length === 1;
  editor.showModal();
}

function fix(id, value) {
  editor.close();
  send("change", { fix: id, value });
}

document.addEventListener("click", ({ target }) => {
  const { dataset, value, id } = target;
  if (dataset.fix) fix(dataset.fix, value);
  else if (dataset.field) edit(dataset.field);
  else if (dataset.waive) send("change", { waive: dataset.waive, value });
  else if ("zoom" in dataset) zoom(target.closest("figure"));
  else if (id === "undo") send("undo");
  else if (id === "delete" && confirm("Delete this match and its photos from the server?")) send("delete");
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") uploadAll(target);
  else if (target.dataset.for && target.value) fix(target.dataset.for, target.value);
  else if (target.id === "find" && target.value) {
    edit(target.value);
    target.value = "";
  }
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "settings") return;
  event.preventDefault();
  send("change", { settings: "yes", ...Object.fromEntries(new FormData(event.target)) });
  queue = queue.then(() => scrollTo(0, 0));
});

refresh();
