const table = document.getElementById("students");
const students = [...table.tBodies];
const order = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

function expand(student, open) {
  student.rows[1].hidden = !open;
  student.querySelector("button").setAttribute("aria-expanded", open);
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
  if (student) expand(student, student.rows[1].hidden);
  else if (cell) sortBy(cell);
});

document.getElementById("filter").addEventListener("input", (event) => {
  const wanted = event.target.value.toLowerCase();
  for (const one of students) one.hidden = !one.rows[0].textContent.toLowerCase().includes(wanted);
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
