import { askJson } from "./api.js";

function withoutOutputs(file, text) {
  try {
    const notebook = JSON.parse(text);
    const cells = (notebook.cells ?? notebook.worksheets[0].cells).map((cell) => ({
      cell_type: cell.cell_type,
      source: cell.source ?? cell.input,
    }));
    return JSON.stringify({ cells });
  } catch {
    throw new Error(`${file.name} is not a whole notebook: save it again from Jupyter.`);
  }
}

/** The code in a Python file or a notebook, and what to tell the student about it. */
export async function readUpload(file, notebookUrl) {
  const text = await file.text();
  if (text.includes("\0")) throw new Error(`${file.name} is not UTF-8 text: save it as UTF-8.`);
  const isNotebook = /^\s*\{\s*"/.test(text); // Browsers rename notebooks, so the name says little.
  const { source, notes } = isNotebook
    ? await askJson(notebookUrl, { filename: file.name, source: withoutOutputs(file, text) })
    : { source: text.replaceAll("\r\n", "\n"), notes: [] };
  if (!source.trim()) throw new Error(`${file.name} holds no code for this problem.`);
  if (source.length > 2 ** 20) throw new Error(`${file.name} is over the limit of 1 MB.`);
  const done = `The editor now holds ${isNotebook ? "the code from " : ""}${file.name}.`;
  return { source, message: [done, ...notes].join(" ") };
}
