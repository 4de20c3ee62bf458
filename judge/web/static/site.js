// What every page does: it shows times in the reader's zone, and signs out without a trace.
const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function localiseTimes() {
  for (const time of document.querySelectorAll("time:not([datetime])")) {
    time.dateTime = time.textContent;
    time.textContent = format.format(new Date(time.dateTime));
  }
}
localiseTimes();

/** Functions to wait for before signing out. One that gives false stops it. */
export const beforeLeaving = [];

document.getElementById("leave")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  for (const step of beforeLeaving) if ((await step()) === false) return;
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith("judge/")) localStorage.removeItem(key);
  } finally {
    event.target.submit();
  }
});
