// A key presses, follows or focuses the element that names it in `data-key`.

const TYPING = "textarea, select, input:not([type=checkbox])";
let isLeaving = false;

// Until the next link has loaded, a second key would decide the same one again.
addEventListener("submit", (event) => (isLeaving = event.target.method === "post" && !event.target.elements.query));
addEventListener("pageshow", () => (isLeaving = false));

addEventListener("keydown", (event) => {
  if (event.target.matches(TYPING)) {
    const isComment = event.target.name === "comment";
    if (event.key === "Enter" && isComment) event.target.blur();
    if (event.key === "Enter" && !isComment && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
    if (event.key === "Escape" && !event.defaultPrevented) event.target.blur();
    return;
  }
  const element = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!element || isLeaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (element.matches(TYPING)) {
    element.focus();
  } else {
    isLeaving = element.matches("a");
    element.click();
  }
});
