// The worker that runs Python. After an ordinary start, a second one makes a snapshot for later starts.

import { loadPyodide } from "./pyodide/pyodide.mjs";
import createModule from "./pyodide/pyodide.asm.mjs";

const APP = "/app";
const BOOT = "tusen_scorer.hosts.offline.boot";
const SITE = new URL(".", location).href;
const TAR_BLOCK = 512;
const tell = (...message) => postMessage(message);

async function unzipped(name) {
  const packed = (await fetch(name)).body;
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")));
}

/** Python's own tarfile would first have to be compiled, and takes seconds for this. */
function untar(FS, buffer) {
  const bytes = new Uint8Array(buffer);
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

async function load(job, options) {
  const app = unzipped("app.bin").then((tar) => tar.arrayBuffer());
  const stdLibURL = URL.createObjectURL(await (await unzipped("pyodide/stdlib.bin")).blob());
  const env = { ...job.environment, PYTHONPATH: APP, PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ createPyodideModule: createModule, ...options, env, stdLibURL });
  URL.revokeObjectURL(stdLibURL);
  untar(pyodide.FS, await app);
  pyodide.runPython("import gc, sys; gc.disable(); sys.path_importer_cache.pop('/app', None)");
  return pyodide;
}

/** Python's memory with the whole app imported. The options that make and load it are private to Pyodide. */
const snapshot = {
  cacheName: `tusen-python ${SITE}`,

  /** What it holds and so depends on. The C library reads the time zone only once. */
  madeFor: (job) => `${job.version} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`,

  digest: async (memory) => new Uint32Array(await crypto.subtle.digest("SHA-256", memory)).join(),

  async make(job) {
    const pyodide = await load(job, { _makeSnapshot: true });
    pyodide.runPython(`import ${BOOT}; ${BOOT}.preload("${job.start}")`);
    const memory = pyodide.makeMemorySnapshot();
    const headers = { "Made-For": this.madeFor(job), Digest: await this.digest(memory) };
    await (await caches.open(this.cacheName)).put("memory", new Response(memory, { headers }));
  },

  /** The stored one, unless it is missing or stale. */
  async find(job) {
    const stored = await caches.match("memory", { cacheName: this.cacheName }).catch(() => null);
    return stored?.headers.get("Made-For") === this.madeFor(job) ? stored : null;
  },

  /** Fails if the memory is not as it was stored. */
  restore(job, stored) {
    const whole = stored.arrayBuffer().then(async (memory) => {
      if ((await this.digest(memory)) !== stored.headers.get("Digest")) throw new Error("The snapshot is damaged");
      return memory;
    });
    async function createPyodideModule(settings) {
      const module = await createModule(settings);
      module._emscripten_resize_heap(Math.max(settings.INITIAL_MEMORY, module.HEAP8.length + 1));
      return module;
    }
    return load(job, { _loadSnapshot: whole, createPyodideModule });
  },
};

// By default a browser reports a write as done before it is on the disk, and a power cut would lose that deal.
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (stores, mode) {
  return transaction.call(this, stores, mode, { durability: "strict" });
};

/** What Python's start module is given as `browser`. */
function browser({ FS }, fromSnapshot) {
  const { IDBFS } = FS.filesystems;
  const sync = (load) => new Promise((done, failed) => FS.syncfs(load, (error) => (error ? failed(error) : done())));
  // A browser may close the database of a page in the background.
  const reopened = () => (IDBFS.quit(), sync(false));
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
    flush: () => (flushed = flushed.then(() => sync(false).catch(reopened).then(() => "", (error) => error.name || "Error"))),
  };
}

async function run(job, stored) {
  // It has a global name for the browser's console.
  self.pyodide = await (stored ? snapshot.restore(job, stored) : load(job));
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
