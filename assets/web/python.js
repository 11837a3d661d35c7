// The worker that runs Python. After an ordinary start, a second one makes a snapshot for later starts.

import { loadPyodide } from "./pyodide/pyodide.mjs";
import createModule from "./pyodide/pyodide.asm.mjs";

const APP = "/app";
const BOOT = "tusen_scorer.hosts.offline.boot";
const SITE = new URL(".", location).href;
const TAR_BLOCK = 512;
const PAGE = 4096;
const tell = (...message) => postMessage(message);

const fetchBundles = (read) => Promise.all(["pyodide/stdlib.bin", "app.bin"].map((name) => fetch(name).then(read)));
const unzipped = ({ body }) => new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** Python's own tarfile would first have to be compiled, and takes seconds for this. */
function untar(FS, bytes) {
  const decoder = new TextDecoder();
  for (let at = 0; bytes[at]; ) {
    const field = (start, length) => decoder.decode(bytes.subarray(at + start, at + start + length)).split("\0")[0];
    const path = [APP, field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const size = parseInt(field(124, 12), 8);
    at += TAR_BLOCK;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

/** Put the standard library in the place of the empty one that Pyodide was given, and the app in its folder. */
function unpack(FS, [standardLibrary, app]) {
  const zip = FS.readdir("/lib").find((name) => name.endsWith(".zip"));
  FS.writeFile(`/lib/${zip}`, new Uint8Array(standardLibrary), { canOwn: true });
  untar(FS, new Uint8Array(app));
}

async function load(job, options) {
  const env = { ...job.environment, PYTHONPATH: APP, PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ createPyodideModule: createModule, env, stdLibURL: "data:,", ...options });
  pyodide.runPython("import gc; gc.disable()");
  return pyodide;
}

function loadAfresh(job, options) {
  const bundles = fetchBundles(unzipped);
  return load(job, { ...options, fsInit: async (FS) => unpack(FS, await bundles) });
}

/**
 * Python's memory with the whole app imported. The options that make and load it are private to Pyodide.
 * It is stored without its empty pages: first a byte for each page that says whether it is there, then the pages.
 */
const snapshot = {
  cacheName: `tusen-python ${SITE}`,

  /** What it holds and so depends on. The C library reads the time zone only once. */
  madeFor: (job) => `${job.version} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`,

  digest: async (content) => new Uint32Array(await crypto.subtle.digest("SHA-256", content)).join(),

  async make(job) {
    const pyodide = await loadAfresh(job, { _makeSnapshot: true });
    pyodide.runPython(`import ${BOOT}; ${BOOT}.preload("${job.start}")`);
    const memory = pyodide.makeMemorySnapshot();
    const length = Math.ceil(memory.length / PAGE);
    const pages = Array.from({ length }, (_, n) => memory.subarray(n * PAGE, (n + 1) * PAGE));
    const used = Uint8Array.from(pages, (page) => page.some(Boolean));
    const content = await new Blob([used, ...pages.filter((_, n) => used[n])]).arrayBuffer();
    const headers = { "Made-For": this.madeFor(job), Size: memory.length, Digest: await this.digest(content) };
    await (await caches.open(this.cacheName)).put("memory", new Response(content, { headers }));
  },

  /** The stored one, unless it is missing or stale. */
  async find(job) {
    const stored = await self.caches?.match("memory", { cacheName: this.cacheName }).catch(() => null);
    return stored?.headers.get("Made-For") === this.madeFor(job) ? stored : null;
  },

  async readInto(memory, stored) {
    const content = new Uint8Array(await stored.arrayBuffer());
    if ((await this.digest(content)) !== stored.headers.get("Digest")) throw new Error("The snapshot is damaged");
    let at = Math.ceil(memory.length / PAGE);
    content.subarray(0, at).forEach((used, n) => used && memory.set(content.subarray(at, (at += PAGE)), n * PAGE));
  },

  /** Fails if the memory is not as it was stored. */
  async restore(job, stored) {
    const memory = new Uint8Array(Number(stored.headers.get("Size")));
    const packed = fetchBundles((answer) => answer.arrayBuffer());
    const createPyodideModule = async (settings) => {
      const [module] = await Promise.all([createModule(settings), this.readInto(memory, stored)]);
      module._emscripten_resize_heap(Math.max(memory.length, module.HEAP8.length + 1));
      return module;
    };
    const [pyodide, bundles] = await Promise.all([load(job, { _loadSnapshot: memory, createPyodideModule }), packed]);
    pyodide.pyimport(BOOT).unpack_at_first_import(bundles, (unzipped) => unpack(pyodide.FS, unzipped));
    return pyodide;
  },
};

// By default a browser reports a write as done before it is on the disk, and a power cut would lose that deal.
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (stores, mode) {
  return transaction.call(this, stores, mode, { durability: "strict" });
};

/**
 * Emscripten lists the database, one request a file, before each write to it. Only this page writes there,
 * so the list is kept from one write to the next, and read again after one has failed.
 */
function rememberStoredFiles(IDBFS) {
  const { getRemoteSet, reconcile } = IDBFS;
  let stored = null;
  IDBFS.getRemoteSet = (mount, done) => (stored ? done(null, stored) : getRemoteSet(mount, done));
  IDBFS.reconcile = (from, to, done) => {
    stored = null;
    reconcile(from, to, (error) => {
      if (!error) stored = to.type === "remote" ? { ...to, entries: from.entries } : from;
      done(error);
    });
  };
}

/** What Python's start module is given as `browser`. */
function browser({ FS }, fromSnapshot) {
  const { IDBFS } = FS.filesystems;
  rememberStoredFiles(IDBFS);
  const sync = (load) => new Promise((done, failed) => FS.syncfs(load, (error) => (error ? failed(error) : done())));
  // A browser may close the database of a page in the background.
  const reopened = () => (IDBFS.quit(), sync(false));
  const store = () => sync(false).catch(reopened).then(() => "", (error) => error.name || "Error");
  let flushed = Promise.resolve();
  return {
    site: SITE,
    shown: () => tell("shown", { fromSnapshot }),
    upgrading: (share) => tell("upgrading", share),
    ask: (request) => tell(request),
    /** Python sets this, to hear the page's messages that are not Flutter's. */
    listener: null,
    send(packet) {
      const bytes = packet.toJs();
      postMessage(bytes, [bytes.buffer]);
    },
    async mount(folder) {
      FS.mkdirTree(folder);
      FS.mount(IDBFS, {}, folder);
      await sync(true).catch(() => new Promise(() => tell("failure", "refused")));
    },
    /** The name of the error, or "" once everything is stored. Several archives may ask, and take turns. */
    flush: () => (flushed = flushed.then(store)),
  };
}

async function run(job, stored) {
  // It has a global name for the browser's console.
  self.pyodide = await (stored ? snapshot.restore(job, stored) : loadAfresh(job));
  tell("advance", 0.5);
  const boot = pyodide.pyimport(BOOT);
  tell("advance", 0.2);
  const offered = browser(pyodide, Boolean(stored));
  const receive = await boot.start(job.start, offered);
  onmessage = ({ data }) => (data instanceof Uint8Array ? receive(data) : offered.listener?.(...data));
  tell("advance", 0.3);
  tell("ready");
}

onmessage = async ({ data: job }) => {
  if (job.makeSnapshot) return snapshot.make(job).catch(console.error).finally(() => close());
  const stored = !job.ordinary && (await snapshot.find(job));
  try {
    await run(job, stored);
  } catch (error) {
    console.error(error);
    tell(stored ? "restart" : "failure", String(error));
  }
};
