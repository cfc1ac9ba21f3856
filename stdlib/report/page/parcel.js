// Reads what report/parcel.lua writes: lines of "NAME BASE64".

/**
 * @typedef {object} News what the live server says beside the run itself
 * @property {Record<string, number>} cursor to be sent back with the next request
 * @property {string[]} players
 */

/** @param {string} base64 */
function bytesOf(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** @param {string} base64 of gzipped text */
function unpack(base64) {
  const stream = new Blob([bytesOf(base64)]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).text();
}

/** @param {string} lines @param {Run} run */
function addEvents(lines, run) {
  for (const line of lines.split("\n")) {
    let event;
    try {
      event = line && JSON.parse(line);
    } catch {
      // A run that was killed may have cut its last line short.
    }
    if (event?.kind) run.add(event);
  }
}

/**
 * @param {string} parcel
 * @param {Run} run takes in what it holds
 * @returns {Promise<News | undefined>}
 */
async function openParcel(parcel, run) {
  let news;
  for (const line of parcel.trim().split("\n")) {
    const [label, content] = line.split(" ");
    const [name, encodedPath = ""] = label.split(":");
    const path = new TextDecoder().decode(bytesOf(encodedPath));
    if (name === "picture") {
      run.pictures.set(path, `data:image/png;base64,${content}`);
      continue;
    }
    const text = await unpack(content);
    if (name === "events") addEvents(text, run);
    else if (name === "results") run.results = JSON.parse(text);
    else if (name === "log") run.logs.set(path, text);
    else if (name === "news") news = JSON.parse(text);
  }
  return news;
}
