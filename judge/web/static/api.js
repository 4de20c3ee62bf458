/** Fetches, and throws an Error that is fit to show. With a body, it posts JSON. */
export async function ask(url, body) {
  const headers = { "Content-Type": "application/json" };
  const options = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(url, options).catch(() => {
    throw new Error("The judge cannot be reached. Your draft is kept in this browser.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.error ?? `The judge answered ${response.status} ${response.statusText}.`);
}

export async function whenDone(url) {
  for (;;) {
    const answer = await (await ask(`${url}?wait=15`)).json();
    if (answer.status === "done") return answer;
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}
