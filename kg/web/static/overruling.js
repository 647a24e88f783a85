// Words that are selected in the text go into the form, with their surroundings if they stand more than once.

const CONTEXT = 20;

const source = document.getElementById("source");
const field = document.getElementById("words");

function selectedWords(range) {
  const lead = new Range();
  lead.setStart(source, 0);
  lead.setEnd(range.startContainer, range.startOffset);
  const text = source.textContent.replaceAll("\n", " ").replaceAll("[", "(").replaceAll("]", ")");
  const selected = range.toString();
  const start = lead.toString().length + selected.length - selected.trimStart().length;
  const end = start + selected.trim().length;
  const words = text.slice(start, end);
  const isRepeated = (part) => text.indexOf(part) !== text.lastIndexOf(part);
  if (!words || !isRepeated(words)) return words;
  let context = CONTEXT;
  while (isRepeated(text.slice(Math.max(0, start - context), end + context))) context *= 2;
  return `${text.slice(Math.max(0, start - context), start)}[[${words}]]${text.slice(end, end + context)}`;
}

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (!field || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  if (source.contains(range.commonAncestorContainer)) field.value = selectedWords(range);
});
