import { ask, whenDone } from "./api.js";
import { Editor } from "./editor.js";
import { localiseTimes } from "./times.js";

const element = (id) => document.getElementById(id);
const { problem, person } = document.querySelector("main").dataset;
const page = `/problems/${encodeURIComponent(problem)}`;
const draftKey = `judge/${person}/${problem}`;
const editor = new Editor(document.querySelector(".editor"));
const code = editor.area;
const result = element("result");
let busy = false;

function say(text) {
  result.hidden = false;
  result.textContent = text;
}

/** One action at a time, with any failure shown where the result would be. */
async function act(action) {
  if (busy) return;
  const mark = (state) => {
    busy = state;
    for (const id of ["run", "submit"]) element(id).ariaDisabled = state;
  };
  mark(true);
  await action().catch((error) => say(error.message));
  mark(false);
  if (!result.hidden) result.scrollIntoView({ block: "nearest" });
}

async function showResult(kind, id) {
  await whenDone(`/api/${kind}/${id}`);
  result.innerHTML = await (await ask(`/results/${kind}/${id}`)).text();
  result.hidden = false;
}

async function refreshHistory() {
  element("history").innerHTML = await (await ask(`${page}/history`)).text();
  localiseTimes();
}

async function run() {
  say("Running…");
  const call = element("use-own").checked ? element("call").value : "";
  const { id } = await (await ask(`/api${page}/runs`, { source: code.value, call })).json();
  await showResult("runs", id);
}

async function submit() {
  say("Sending…");
  const { id } = await (await ask(`/api${page}/submissions`, { source: code.value })).json();
  say("Your submission is saved. Judging…");
  await showResult("submissions", id).catch(() => {
    throw new Error("Your submission is saved, and will be judged. Look in History later.");
  });
  await refreshHistory();
}

async function reopen(id) {
  const { source } = await (await ask(`/api/submissions/${id}`)).json();
  if (source !== code.value && confirm("Also put this submission's code in the editor?")) {
    editor.load(source);
  }
  await showResult("submissions", id);
}

async function codeOfNotebook(file, text) {
  try {
    // Without its outputs, which can be far larger than its code.
    const notebook = JSON.parse(text);
    const cells = (notebook.cells ?? notebook.worksheets[0].cells).map((cell) => ({
      cell_type: cell.cell_type,
      source: cell.source ?? cell.input,
    }));
    text = JSON.stringify({ cells });
  } catch {
    throw new Error(`${file.name} is not a whole notebook: save it again from Jupyter.`);
  }
  const answer = await ask(`/api${page}/notebook`, { filename: file.name, source: text });
  return (await answer.json()).source;
}

async function upload(file) {
  const text = await file.text();
  if (text.includes("\0")) throw new Error(`${file.name} is not UTF-8 text: save it as UTF-8.`);
  const isNotebook = /^\s*\{\s*"/.test(text); // Browsers rename notebooks, so the name says little.
  const source = isNotebook ? await codeOfNotebook(file, text) : text.replaceAll("\r\n", "\n");
  if (!source.trim()) throw new Error(`${file.name} holds no code for this problem.`);
  if (source.length > 2 ** 20) throw new Error(`${file.name} is over the limit of 1 MB.`);
  editor.load(source);
  say(`The editor now holds ${isNotebook ? "the code from " : ""}${file.name}.`);
}

const tabs = [...document.querySelectorAll("[role=tab]")];
function selectTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    element(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  chosen.focus();
}
tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => selectTab(tab));
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (step) selectTab(tabs.at((index + step) % tabs.length));
  });
});

element("run").addEventListener("click", () => act(run));
element("submit").addEventListener("click", () => act(submit));
element("reset").addEventListener("click", () => {
  if (confirm("Replace your code with the starter code?")) editor.load(code.defaultValue);
});
element("upload").addEventListener("click", () => element("file").click());
element("file").addEventListener("change", async ({ target }) => {
  await act(() => upload(target.files[0]));
  target.value = "";
});
element("use-own").addEventListener("change", ({ target }) => {
  element("call").hidden = !target.checked;
});
element("history").addEventListener("click", ({ target }) => {
  if (target.dataset.submission) act(() => reopen(target.dataset.submission));
});
addEventListener("keydown", (event) => {
  const chord = event.ctrlKey || event.metaKey;
  if (event.key === "Enter" && (chord || event.target.matches("input#call"))) {
    event.preventDefault();
    act(run);
  }
});

editor.paint();
const saveDraft = () => localStorage.setItem(draftKey, code.value);
code.addEventListener("input", saveDraft);
if (code.value !== code.defaultValue) saveDraft(); // It was typed in before this script arrived.
code.value = localStorage.getItem(draftKey) ?? code.defaultValue;
editor.paint();
