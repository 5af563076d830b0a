// Repeats a request, so that a screen follows the changes made by other tabs and by commands.

const INTERVAL_MS = 1000;

// Shows the error of the last attempt in `errorLine`. Returns a function that stops the polling.
export function startPolling(poll, errorLine) {
  let timer;
  let isStopped = false;
  async function runPoll() {
    const message = await poll().then(() => "", (error) => error.message);
    if (isStopped) return;
    if (errorLine.textContent !== message) errorLine.textContent = message;
    timer = setTimeout(runPoll, INTERVAL_MS);
  }
  runPoll();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
