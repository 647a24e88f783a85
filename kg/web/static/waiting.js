// Asks again for a page whose answer is still being worked out, and keeps whatever has been typed meanwhile.

const MILLISECONDS = 1500;
const ACCEPTED = 202;

async function askAgain() {
  const reply = await fetch(location.href, { headers: { Accept: "text/html" } });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const [shown, fresh] = [document, page].map((each) => each.getElementById("outcome"));
  const isPending = reply.status === ACCEPTED;
  if (shown && fresh) {
    if (fresh.textContent !== shown.textContent) shown.replaceWith(fresh);
    // The address may name a chart that has only now come.
    if (!isPending && scrollY === 0) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  } else if (!isPending) {
    return loadWhenIdle();
  }
  if (isPending) setTimeout(askAgain, MILLISECONDS);
}

// A page with scripts of its own must load anew, which is left to the reader once anything has been typed.
function loadWhenIdle() {
  const isUntouched = (box) => box.value === box.defaultValue;
  if ([...document.querySelectorAll("input")].every(isUntouched)) return location.reload();
  const link = Object.assign(document.createElement("a"), { href: "", textContent: "It is ready; show it." });
  document.querySelector(".working").replaceChildren(link);
}

setTimeout(askAgain, MILLISECONDS);
