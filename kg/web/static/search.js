// Search as you type. Without this script the form still leads to a page of results.

const input = document.querySelector(".search input");
const list = document.querySelector(".search ul");
let request = new AbortController();
// The first search of the text loads a dictionary, so only one is asked for at a time.
let textSearch = Promise.resolve();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function option(hit) {
  const content = hit.match
    ? [hit.left, element("mark", {}, hit.match), hit.right, element("small", {}, hit.source)]
    : [element("b", {}, hit.name), hit.under ? `under ${hit.under}` : (hit.gloss ?? "")];
  return element("a", { href: hit.href, id: `hit-${list.children.length}`, tabIndex: -1, role: "option" }, ...content);
}

function add(hits, className = "") {
  for (const hit of hits) list.append(element("li", { role: "none", className }, option(hit)));
  list.hidden = !list.children.length;
  input.setAttribute("aria-expanded", !list.hidden);
}

function show(hits) {
  list.replaceChildren();
  input.removeAttribute("aria-activedescendant");
  add(hits);
}

function close() {
  request.abort();
  show([]);
}

async function ask(path, signal) {
  const reply = await fetch(`${path}?${new URLSearchParams({ q: input.value })}`, { signal });
  return reply.json();
}

async function addLines(signal) {
  const lines = signal.aborted ? [] : await ask("/search/lines.json").catch(() => []);
  if (!signal.aborted) add(lines, "in-text");
}

input.addEventListener("input", async () => {
  request.abort();
  const { signal } = (request = new AbortController());
  try {
    show(await ask("/search.json", signal));
    textSearch = textSearch.then(() => addLines(signal));
  } catch (error) {
    if (error.name !== "AbortError") close();
  }
});

input.addEventListener("keydown", (event) => {
  const options = [...list.querySelectorAll("a")];
  const chosen = list.querySelector('[aria-selected="true"]');
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && options.length) {
    const next = options.at(chosen ? (options.indexOf(chosen) + step) % options.length : Math.min(step, 0));
    chosen?.removeAttribute("aria-selected");
    next.setAttribute("aria-selected", "true");
    input.setAttribute("aria-activedescendant", next.id);
  } else if (event.key === "Enter" && chosen) {
    chosen.click();
  } else if (event.key === "Escape" && options.length) {
    close();
  } else {
    return;
  }
  event.preventDefault();
});

// A press on the list would otherwise close it, by taking the focus, before it became a click.
list.addEventListener("mousedown", (event) => event.preventDefault());
input.addEventListener("blur", close);
