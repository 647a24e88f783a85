// Long texts are folded, so that what stands below them stays in sight. Citations and addresses are copied.
// An article opens at its marked passage.

const LONG = 1100;

function plainButton(label, action) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "plain", textContent: label });
  button.addEventListener("click", action);
  return button;
}

function makeFoldable(text) {
  const fold = (isFolded) => {
    text.classList.toggle("folded", isFolded);
    text.scrollTop = 0;
    toggle.textContent = isFolded ? "Read all" : "Fold";
    toggle.setAttribute("aria-expanded", !isFolded);
  };
  const toggle = plainButton("", () => {
    fold(!text.matches(".folded"));
    if (text.matches(".folded")) toggle.scrollIntoView({ block: "nearest" });
  });
  const actions = Object.assign(document.createElement("div"), { className: "actions" });
  actions.append(toggle);

  // An addition that follows a removal is the same change.
  const changes = [...text.querySelectorAll("ins, del")].filter((mark) => !replacesRemoval(mark));
  let shown = 0;
  const label = () => `Show change ${shown + 1} of ${changes.length}`;
  const next = plainButton(label(), () => {
    fold(true);
    document.querySelector("#marks").checked = true;
    text.scrollTop = changes[shown].offsetTop - text.clientHeight / 3;
    shown = (shown + 1) % changes.length;
    next.textContent = label();
  });
  if (changes.length) actions.append(next);
  fold(true);
  text.after(actions);
}

function replacesRemoval(mark) {
  return mark.previousElementSibling?.matches("del") && (mark.previousSibling.matches || !mark.previousSibling.data.trim());
}

for (const text of document.querySelectorAll(".sheet .text")) {
  if (text.textContent.length > LONG) makeFoldable(text);
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const text = button.dataset.copy || location.href;
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // Browsers offer the clipboard only on this machine or over HTTPS.
      prompt("Copy it from here:", text);
    }
    setTimeout(() => (button.textContent = label), 2500);
  });
}

// A reader who comes back to the page is left where they were.
if (!location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  document.fonts.ready.then(() => document.querySelector("#passage")?.scrollIntoView());
}

for (const menu of document.querySelectorAll(".running-head details")) {
  addEventListener("click", (event) => (menu.open &&= menu.contains(event.target) && !event.target.closest("a")));
  addEventListener("keydown", (event) => (menu.open &&= event.key !== "Escape"));
}
