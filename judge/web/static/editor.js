// A textarea that lies, transparent, over a coloured copy of its text.

const INDENT = "    ";
const MAX_COLOURED = 50_000;
const KEYWORDS = `and as assert async await break class continue def del elif else except False
  finally for from global if import in is lambda None nonlocal not or pass raise return True try
  while with yield`.split(/\s+/);
const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/,
    /(?<string>"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/,
    new RegExp(`(?<keyword>\\b(?:${KEYWORDS.join("|")})\\b)`),
    /(?<digit>\b\d[\w.]*)/,
    /(?<call>\b\w+(?=\())/,
  ].map((part) => part.source).join("|"),
  "g",
);

function coloured(text) {
  const pieces = [];
  let done = 0;
  for (const match of text.slice(0, MAX_COLOURED).matchAll(TOKEN)) {
    const span = document.createElement("span");
    span.className = Object.keys(match.groups).find((kind) => match.groups[kind]);
    span.textContent = match[0];
    pieces.push(text.slice(done, match.index), span);
    done = match.index + match[0].length;
  }
  return [...pieces, `${text.slice(done)}\n`];
}

export class Editor {
  constructor(root) {
    this.area = root.querySelector("textarea");
    this.colours = root.querySelector(".colours");
    this.numbers = root.querySelector(".numbers");
    this.tabLeaves = false;
    this.area.addEventListener("input", () => this.paint());
    this.area.addEventListener("scroll", () => this.follow());
    this.area.addEventListener("keydown", (event) => this.press(event));
    this.area.addEventListener("focus", () => (this.tabLeaves = true)); // Until it is typed in.
    this.area.addEventListener("click", () => (this.tabLeaves = false));
  }

  paint() {
    const text = this.area.value;
    this.colours.replaceChildren(...coloured(text));
    this.numbers.textContent = text.split("\n").map((_, index) => index + 1).join("\n");
    this.follow();
  }

  follow() {
    this.colours.scrollTo(this.area.scrollLeft, this.area.scrollTop);
    this.numbers.scrollTop = this.area.scrollTop;
  }

  /** As typing would, so that Ctrl+Z takes it back. */
  replace(start, end, text) {
    this.area.focus({ preventScroll: true });
    this.tabLeaves = false;
    this.area.setSelectionRange(start, end);
    if (start < end || text) document.execCommand(text ? "insertText" : "delete", false, text);
  }

  load(text) {
    this.replace(0, this.area.value.length, text);
    this.area.setSelectionRange(0, 0);
    this.area.scrollTo(0, 0);
  }

  press(event) {
    if (event.key === "Shift" || event.isComposing) return;
    const leaves = this.tabLeaves;
    this.tabLeaves = event.key === "Escape";
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { value, selectionStart: start, selectionEnd: end } = this.area;
    const before = value.slice(0, start).split("\n").pop();
    if (event.key === "Enter") {
      const deeper = /:\s*(#.*)?$/.test(before) && !/^\s*#/.test(before);
      this.replace(start, end, `\n${before.match(/^\s*/)[0]}${deeper ? INDENT : ""}`);
    } else if (event.key === "Backspace" && start === end && /^ +$/.test(before)) {
      this.replace(start - (before.length % INDENT.length || INDENT.length), end, "");
    } else if (event.key === "Tab" && !leaves) {
      if (start === end && !event.shiftKey) this.replace(start, end, INDENT);
      else this.shift(start - before.length, end, event.shiftKey);
    } else {
      return;
    }
    event.preventDefault();
  }

  shift(start, end, outwards) {
    const lines = this.area.value.slice(start, end);
    const moved = outwards ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    const selected = this.area.selectionStart < end;
    this.replace(start, end, moved);
    if (selected) this.area.setSelectionRange(start, start + moved.length);
  }
}
