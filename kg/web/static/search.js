// Search as you type. Without this script the form still leads to a page of results.

const input = document.querySelector(".search input");
const list = document.querySelector(".search ul");
let request = new AbortController();

function option(hit, index) {
  const link = Object.assign(document.createElement("a"), { href: hit.href, id: `hit-${index}`, tabIndex: -1 });
  const name = Object.assign(document.createElement("b"), { textContent: hit.name });
  link.setAttribute("role", "option");
  link.append(name, hit.under ? `under ${hit.under}` : hit.gloss);
  const item = document.createElement("li");
  item.setAttribute("role", "none");
  item.append(link);
  return item;
}

function show(hits) {
  list.replaceChildren(...hits.map(option));
  list.hidden = !hits.length;
  input.setAttribute("aria-expanded", hits.length > 0);
  input.removeAttribute("aria-activedescendant");
}

function close() {
  request.abort();
  show([]);
}

input.addEventListener("input", async () => {
  request.abort();
  request = new AbortController();
  try {
    const reply = await fetch(`/search.json?${new URLSearchParams({ q: input.value })}`, { signal: request.signal });
    show(await reply.json());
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
