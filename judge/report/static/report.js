const table = document.getElementById("students");
const students = [...table.tBodies];
const order = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

function expand(student, open) {
  // A student's work stays text until it is opened, so that a large class loads quickly.
  if (open && !student.rows[1]) {
    const cell = student.insertRow().insertCell();
    cell.colSpan = 7;
    cell.innerHTML = student.querySelector("script").textContent;
  }
  if (student.rows[1]) student.rows[1].hidden = !open;
  student.querySelector("button").ariaExpanded = open;
}

function sortBy(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  const keyed = students.map((one) => [one.rows[0].cells[heading.cellIndex].textContent, one]);
  const numeric = (a, b) => (parseFloat(a) + 1 || 0) - (parseFloat(b) + 1 || 0);
  const compare = heading.classList.contains("number") ? numeric : order.compare;
  keyed.sort(([a], [b]) => sign * compare(a, b));
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  table.replaceChildren(table.tHead, ...keyed.map(([, one]) => one));
}

table.addEventListener("click", (event) => {
  const cell = event.target.closest("th");
  const student = cell?.closest("tbody");
  if (student) expand(student, student.querySelector("button").ariaExpanded !== "true");
  else if (cell) sortBy(cell);
});

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
document.getElementById("filter").addEventListener("input", (event) => {
  const wanted = plain(event.target.value.trim());
  for (const one of students) one.hidden = !plain(one.rows[0].textContent).includes(wanted);
  document.getElementById("nobody").hidden = students.some((one) => !one.hidden);
});

function openLinked() {
  const student = document.querySelector("tbody:target");
  if (!student) return;
  student.hidden = false;
  expand(student, true);
  student.scrollIntoView();
}
addEventListener("hashchange", openLinked);
addEventListener("load", openLinked);

let openedForPrinting = [];
addEventListener("beforeprint", () => {
  openedForPrinting = [...document.querySelectorAll("#mistakes details:not([open])")];
  for (const one of openedForPrinting) one.open = true;
});
addEventListener("afterprint", () => openedForPrinting.forEach((one) => (one.open = false)));
