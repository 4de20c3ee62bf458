// A text area, until Monaco has loaded in its place. Monaco does not support touch screens.
const dark = matchMedia("(prefers-color-scheme: dark)");
const theme = () => (dark.matches ? "vs-dark" : "vs");
const OPTIONS = {
  language: "python",
  ariaLabel: "Your code",
  automaticLayout: true,
  detectIndentation: false,
  editContext: false,
  fontSize: 14,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  padding: { top: 8 },
  quickSuggestions: false, // Or Enter would sometimes complete a word.
  scrollbar: { alwaysConsumeMouseWheel: false },
  scrollBeyondLastLine: false,
  stickyScroll: { enabled: false },
  tabFocusMode: true,
};

function loadMonaco(folder) {
  return new Promise((loaded, failed) => {
    const script = Object.assign(document.createElement("script"), { src: `${folder}/loader.js` });
    script.onerror = failed;
    script.onload = () => {
      window.require.config({ paths: { vs: new URL(folder, location).href } });
      window.require(["vs/editor/editor.main"], () => loaded(window.monaco), failed);
    };
    document.head.append(script);
  });
}

export class Editor {
  constructor(root) {
    this.area = root.querySelector("textarea");
    this.starter = this.area.defaultValue;
    this.listeners = [];
    this.area.addEventListener("input", () => this.changed());
    if (matchMedia("(pointer: coarse)").matches) return;
    loadMonaco(root.dataset.monaco).then((monaco) => this.upgrade(root, monaco), () => {});
  }

  upgrade(root, monaco) {
    const hadFocus = document.activeElement === this.area;
    const rich = monaco.editor.create(root, { ...OPTIONS, value: this.area.value, theme: theme() });
    rich.getModel().setEOL(monaco.editor.EndOfLineSequence.LF);
    rich.setPosition(rich.getModel().getPositionAt(hadFocus ? this.area.selectionStart : 0));
    Object.assign(this, { rich, monaco, marks: rich.createDecorationsCollection() });
    this.area.hidden = true;
    rich.onDidChangeModelContent(() => this.changed());
    dark.addEventListener("change", () => monaco.editor.setTheme(theme()));
    // Tab moves on if the editor was reached with Tab, or after Esc. Otherwise it indents.
    const tabLeaves = (leaves) => rich.updateOptions({ tabFocusMode: leaves });
    rich.onKeyDown(({ code }) => /^(Tab|Shift)/.test(code) || tabLeaves(code === "Escape"));
    rich.onMouseDown(() => tabLeaves(false));
    rich.onDidBlurEditorText(() => tabLeaves(true));
    if (hadFocus) rich.focus();
    if (hadFocus) tabLeaves(false);
    root.dataset.ready = "";
  }

  get value() {
    return this.rich ? this.rich.getValue() : this.area.value;
  }

  onChange(listener) {
    this.listeners.push(listener);
  }

  changed() {
    this.marks?.clear();
    for (const listener of this.listeners) listener();
  }

  /** For the first text, before Monaco is there. */
  begin(text) {
    this.area.value = text;
  }

  /** In Monaco, Ctrl+Z takes it back. */
  replace(text) {
    if (text === this.value) return;
    if (!this.rich) {
      this.area.value = text;
      return this.changed();
    }
    this.rich.pushUndoStop();
    this.rich.executeEdits("", [{ range: this.rich.getModel().getFullModelRange(), text }]);
    this.rich.pushUndoStop();
    this.rich.setPosition({ lineNumber: 1, column: 1 });
    this.rich.setScrollTop(0);
  }

  markLine(line) {
    if (!this.rich) return;
    const options = { isWholeLine: true, className: "failing-line" };
    this.marks.set(line ? [{ range: new this.monaco.Range(line, 1, line, 1), options }] : []);
    if (line) this.rich.revealLineInCenterIfOutsideViewport(line);
  }
}
