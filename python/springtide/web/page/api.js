// Calls to the server.

/** The server said no or, without a status, could not be reached. */
export class Refusal extends Error {
  constructor(words, status) {
    super(words);
    this.status = status;
  }
}

/** The page may be served under any path, as by a proxy. This drops a login in the address. */
export const ROOT = new URL(".", location.origin + location.pathname).href;

/** With a body it is a POST. `key` is the secret of a seat's link. */
export async function call(path, { body, key, signal } = {}) {
  const request = { signal, headers: key ? { "Seat-Key": key } : {} };
  if (body !== undefined) {
    request.method = "POST";
    const isFile = body instanceof Blob;
    request.headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
    request.body = isFile ? body : JSON.stringify(body);
  }
  let response;
  try {
    response = await fetch(`${ROOT}api/${path}`, request);
  } catch (error) {
    throw error.name === "AbortError" ? error : new Refusal("The server cannot be reached.");
  }
  if (response.ok) return response.json();
  // A proxy words its own refusals in HTML.
  const { error } = await response.json().catch(() => ({}));
  const status = `${response.status} ${response.statusText}`.trim();
  throw new Refusal(error ?? `The server's proxy answered ${status}.`, response.status);
}

/** It rejects, as a call does, once the signal is aborted. */
export function pause(ms, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), ms);
  });
}
