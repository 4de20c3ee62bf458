const { person } = document.body.dataset;

/** Fetches, and throws an Error that is fit to show. With a body, it posts JSON. */
export async function ask(url, body, more = {}) {
  // Someone else may have signed in since this page was opened.
  const headers = { "Content-Type": "application/json", "Judge-Person": encodeURIComponent(person) };
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(url, { headers, ...options, ...more }).catch(() => {
    throw new Error("The judge cannot be reached. Keep this page open, and try again.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  const message = answer.error ?? `The judge answered ${response.status} ${response.statusText}.`;
  throw Object.assign(new Error(message), { status: response.status });
}

export const askJson = async (...request) => (await ask(...request)).json();
export const askText = async (url) => (await ask(url)).text();

export async function whenDone(url) {
  for (;;) {
    const answer = await askJson(`${url}?wait=15`);
    if (answer.status === "done") return answer;
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}
