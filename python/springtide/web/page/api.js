// Calls to the server.

/** The server said no or, without a status, could not be reached. */
export class Refusal extends Error {
  constructor(words, status) {
    super(words);
    this.status = status;
  }
}

/** With a body it is a POST. `key` is the secret of a seat's link. */
export async function call(path, { body, key, signal } = {}) {
  const request = { signal, headers: key ? { Authorization: `Bearer ${key}` } : {} };
  if (body !== undefined) {
    request.method = "POST";
    request.body = body instanceof Blob ? body : JSON.stringify(body);
  }
  let response;
  try {
    response = await fetch(`/api/${path}`, request);
  } catch (error) {
    throw error.name === "AbortError" ? error : new Refusal("The server cannot be reached.");
  }
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/** It rejects, as a call does, once the signal is aborted. */
export function pause(ms, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), ms);
  });
}
