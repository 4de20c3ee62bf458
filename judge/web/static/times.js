const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Shows each <time> in the reader's own zone. */
export function localiseTimes() {
  for (const time of document.querySelectorAll("time:not([datetime])")) {
    time.dateTime = time.textContent;
    time.textContent = format.format(new Date(time.dateTime));
  }
}

localiseTimes();
