// The SPARQL page's text area becomes an Ace editor, with line numbers and completion.

// Proxies commonly refuse an address of more than 8 kB, so a longer query is posted.
const MAX_ADDRESS = 8000;
const NAME = /[\p{L}\p{N}_:?$]/u;

const form = document.querySelector(".editor form");
const textarea = form.elements.query;
const { keywords, terms } = JSON.parse(form.dataset.completions);

// Ace would otherwise write style elements, which the content security policy forbids.
ace.config.set("useStrictCSP", true);

// Ace's own mode for SPARQL finds keywords inside names and IRIs.
const mode = new (ace.require("ace/mode/text").Mode)();
mode.lineCommentStart = "#";
mode.HighlightRules = class extends ace.require("ace/mode/text_highlight_rules").TextHighlightRules {
  $rules = {
    start: [
      { token: "text", regex: /<[^<>\s]*>|[\w-]*:[\w-]*/ },
      { token: "comment", regex: /#.*/ },
      { token: "string", regex: /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?/ },
      { token: "variable", regex: /[?$][\w\u00c0-\uffff]+/ },
      { token: "keyword", regex: `\\b(?:${keywords.join("|")})\\b`, caseInsensitive: true },
    ],
  };
};

const frame = document.createElement("div");
textarea.before(frame);
const editor = ace.edit(frame, {
  value: textarea.value,
  mode,
  wrap: true,
  highlightActiveLine: false,
  displayIndentGuides: false,
  minLines: 16,
  maxLines: 24,
  tabSize: 2,
  showPrintMargin: false,
  showFoldWidgets: false,
  behavioursEnabled: false,
  enableBasicAutocompletion: true,
  enableLiveAutocompletion: true,
  liveAutocompletionThreshold: 3,
});
editor.renderer.setScrollMargin(10, 10);
editor.textInput.getElement().setAttribute("aria-label", textarea.getAttribute("aria-label"));
textarea.removeAttribute("aria-label");
textarea.hidden = true;

// Tab leaves the editor, as it leaves any field.
editor.commands.removeCommands(["indent", "outdent"]);
editor.commands.addCommand({ name: "run", bindKey: "Ctrl-Enter|Command-Enter", exec: () => form.requestSubmit() });
editor.on("change", () => {
  textarea.value = editor.getValue();
  editor.session.clearAnnotations();
});

function completions(typed) {
  if (/^[?$]/.test(typed)) {
    const variables = editor.getValue().match(/[?$][\p{L}\p{N}_]+/gu) ?? [];
    return [...new Set(variables)].filter((value) => value !== typed).map((value) => ({ value, meta: "variable" }));
  }
  return [
    ...keywords.map((value) => ({ value, meta: "keyword", score: 1 })),
    ...Object.entries(terms).map(([value, docText]) => ({ value, docText })),
  ];
}

editor.completers = [
  {
    identifierRegexps: [NAME],
    getCompletions(_, session, { row, column }, typed, answer) {
      const isProse = /string|comment/.test(session.getTokenAt(row, column)?.type);
      const offered = isProse ? [] : completions(typed);
      // Enter after a finished word is for a new line, and not for a longer word.
      const isFinished = offered.some(({ value }) => value.toLowerCase() === typed.toLowerCase());
      answer(null, isFinished ? [] : offered);
    },
  },
];

form.addEventListener("submit", () => {
  const address = `${form.action}?${new URLSearchParams({ query: textarea.value.replaceAll("\n", "\r\n") })}`;
  form.method = address.length > MAX_ADDRESS ? "post" : "get";
});

const fault = document.querySelector(".fault");
if (fault) {
  const row = Number(fault.dataset.row);
  const column = fault.querySelector("span").textContent.length;
  editor.session.setAnnotations([{ row, column, type: "error", text: document.querySelector(".problem").textContent }]);
  editor.selection.setRange(new ace.Range(row, column, row, column + fault.querySelector("mark").textContent.length));
  editor.renderer.once("afterRender", () => editor.scrollToLine(row, true));
}

// The editor is not as high as the text area that the browser scrolled past.
if (location.hash === "#answer") editor.renderer.once("afterRender", () => document.querySelector("#answer").scrollIntoView());
