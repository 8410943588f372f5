// Calls to Python, which runs in a worker. Requests made while it loads wait their turn.

/** @type {{stage: "loading" | "ready" | "failed", progress: number, cause: string}} */
export const python = { stage: "loading", progress: 0, cause: "" };

/** @type {{request: object, isWanted: () => boolean, resolve: (reply: any) => void}[]} */
const queue = [];
let isBusy = false;

/** @param {Partial<typeof python>} news */
function report(news) {
  Object.assign(python, news);
  document.documentElement.dataset.python = python.stage;
  dispatchEvent(new Event("python"));
}

// A worker cannot ask for the number of touch points, so it gets that as its name.
const name = String(navigator.maxTouchPoints);
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
worker.onerror = (event) => {
  report({ stage: "failed", cause: python.cause || event.message || "worker.js" });
};
worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
  if ("progress" in data) report(data);
  else if ("failure" in data) report({ stage: "failed", cause: python.cause || data.failure });
  else if ("ready" in data) report({ stage: "ready", cause: "" });
  else {
    queue.shift()?.resolve(JSON.parse(data.reply));
    isBusy = false;
  }
  sendNext();
};

function sendNext() {
  if (isBusy || python.stage !== "ready") return;
  while (queue.length && !queue[0].isWanted()) queue.shift();
  if (!queue.length) return;
  isBusy = true;
  worker.postMessage(JSON.stringify(queue[0].request));
}

/**
 * Ask Python. A request that is no longer wanted is dropped, and its promise never settles.
 * @template {keyof Jobs} Job
 * @param {Job} job @param {object} request
 * @returns {Promise<Reply<Jobs[Job]>>}
 */
export function call(job, request, isWanted = () => true) {
  return new Promise((resolve) => {
    queue.push({
      request: { job, lang: document.documentElement.lang, ...request },
      isWanted,
      resolve: (reply) => isWanted() && resolve(reply),
    });
    sendNext();
  });
}

/** Each call of the result makes a test that holds until the next call: "is this the latest?" */
export function turns() {
  let latest = 0;
  return () => {
    const own = ++latest;
    return () => own === latest;
  };
}
