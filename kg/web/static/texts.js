// Long texts are folded, so that what stands below them stays in sight. Citations are copied.

const LONG = 1100;

for (const text of document.querySelectorAll(".sheet .text")) {
  if (text.textContent.length < LONG) continue;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "plain" });
  const fold = () => {
    const isFolded = text.classList.toggle("folded");
    button.textContent = isFolded ? "Read all" : "Fold";
    button.setAttribute("aria-expanded", !isFolded);
  };
  button.addEventListener("click", () => {
    fold();
    if (text.matches(".folded")) button.scrollIntoView({ block: "center" });
  });
  fold();
  text.after(button);
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(button.dataset.copy);
      button.textContent = "Copied";
    } catch {
      // Browsers offer the clipboard only on this machine or over HTTPS.
      getSelection().selectAllChildren(button.closest(".citation").querySelector("cite"));
      button.textContent = "Selected; now copy it";
    }
    setTimeout(() => (button.textContent = label), 2500);
  });
}
