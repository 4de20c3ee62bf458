import { askJson, askText, whenDone } from "./api.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { localiseTimes } from "./site.js";
import { readUpload } from "./upload.js";

const element = (id) => document.getElementById(id);
const { problem, draft } = document.querySelector("main").dataset;
const page = `/problems/${encodeURIComponent(problem)}`;
const editor = new Editor(document.querySelector(".editor"));
const result = element("result");
let busy = false;

function say(text) {
  result.hidden = false;
  result.textContent = text;
}

/** Above the editor, where a result does not replace it. */
function tell(text, choices = []) {
  const buttons = choices.map(([label, action]) => {
    const button = Object.assign(document.createElement("button"), { className: "link", textContent: label });
    button.addEventListener("click", () => (tell(""), action()));
    return button;
  });
  element("notice").replaceChildren(text, ...buttons);
  element("notice").hidden = !text;
}

/** One action at a time, with any failure shown where the result would be. */
async function act(action) {
  if (busy) return tell("Wait for the result, then try that again.");
  const mark = (state) => {
    busy = state;
    for (const id of ["run", "submit"]) element(id).ariaDisabled = state;
  };
  mark(true);
  await action().catch((error) => say(error.message));
  mark(false);
  if (!result.hidden && getComputedStyle(result).overflowY !== "auto") result.scrollIntoView({ block: "nearest" });
}

/** `source` is the code that it is for. */
async function showResult(kind, id, source) {
  await whenDone(`/api/${kind}/${id}`);
  result.innerHTML = await askText(`/results/${kind}/${id}`);
  result.hidden = false;
  if (source === editor.value) editor.markLine(Number(result.querySelector("[data-line]")?.dataset.line));
  // The hint is what a student needs first, and may lie below a long example.
  result.scrollTop = 0;
  const hint = result.querySelector(".hint")?.getBoundingClientRect();
  if (hint) result.scrollTop = hint.bottom + 12 - result.getBoundingClientRect().bottom;
}

async function refreshHistory() {
  element("history").innerHTML = await askText(`${page}/history`);
  localiseTimes();
  await followWaiting();
}

async function followWaiting() {
  const waiting = element("history").querySelector("[data-waiting]");
  if (!waiting) return;
  const retry = () => setTimeout(followWaiting, 5000);
  whenDone(`/api/submissions/${waiting.dataset.submission}`).then(refreshHistory).catch(retry);
}

async function run() {
  say("Running…");
  const source = editor.value;
  const call = element("use-own").checked ? element("call").value : "";
  const { id } = await askJson(`/api${page}/runs`, { source, call });
  await showResult("runs", id, source);
}

async function submit() {
  say("Sending…");
  const source = editor.value;
  const { id } = await askJson(`/api${page}/submissions`, { source });
  say("Your submission is saved. Judging…");
  await Promise.all([refreshHistory(), showResult("submissions", id, source)]).catch(() => {
    throw new Error("Your submission is saved, and will be judged. Look in History later.");
  });
}

/** After a question, if that would replace work of the student's own. */
function load(source, question) {
  const isSpare = [editor.starter.trim(), source.trim(), ""].includes(editor.value.trim());
  const earlier = editor.value;
  if (!isSpare && !confirm(question)) return false;
  editor.replace(source);
  if (!isSpare) tell("Your earlier code was replaced.", [["Bring it back", () => editor.replace(earlier)]]);
  return true;
}

async function reopen(id) {
  const { source } = await askJson(`/api/submissions/${id}`);
  await showResult("submissions", id);
  const old = element("old-code").content.cloneNode(true);
  old.querySelector("pre").textContent = source;
  old.querySelector("button").addEventListener("click", () => load(source, "Replace your draft with this code?"));
  result.append(old);
}

async function upload(file) {
  const { source, message } = await readUpload(file, `/api${page}/notebook`);
  say(load(source, `Replace your code with ${file.name}?`) ? message : "Your code is as it was.");
}

function showOwnInput() {
  element("call").hidden = !element("use-own").checked;
}

function showDeadlines() {
  for (const warning of document.querySelectorAll("[data-after-seconds]")) {
    const wait = warning.dataset.afterSeconds * 1000;
    if (wait < 2 ** 31) setTimeout(() => (warning.hidden = false), Math.max(wait, 0));
  }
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
element("reset").addEventListener("click", () => load(editor.starter, "Replace your code with the starter code?"));
element("upload").addEventListener("click", () => element("file").click());
element("file").addEventListener("change", async ({ target }) => {
  await act(() => upload(target.files[0]));
  target.value = "";
});
element("use-own").addEventListener("change", showOwnInput);
addEventListener("pageshow", showOwnInput); // Going back restores the tick.
element("history").addEventListener("click", ({ target }) => {
  if (target.dataset.submission) act(() => reopen(target.dataset.submission));
});
const runsOnKey = (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.target.matches("input#call"))) return;
  event.preventDefault();
  event.stopPropagation();
  act(run);
};
addEventListener("keydown", runsOnKey, { capture: true }); // Before Monaco, which would add a line.

new Draft(editor, `/api${page}/draft`, `judge/${document.body.dataset.person}/${problem}`, JSON.parse(draft), tell);
showOwnInput();
showDeadlines();
followWaiting();
